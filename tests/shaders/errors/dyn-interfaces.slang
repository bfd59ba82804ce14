#language slang 2026
interface IShape {}
dyn interface IStored { [mutating] void grow(); } //~ error 33072
dyn interface IPlain {}
dyn interface IDerived : IShape {} //~ error 33072
struct Textured : IPlain { Texture2D albedo; }; //~ error 33072
struct Box<T> : IPlain {}; //~ error 33072
