// Two values of one interface need not share their associated types.
interface IStore { associatedtype Key; Key key(); int find(Key key); }
int mixed(IStore a, IStore b) { return b.find(a.key()); } //~ error 30019
