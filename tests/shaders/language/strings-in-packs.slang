//@ input words: i32 5 0 0 0
//@ expect words: i32 5 5 98 99
RWStructuredBuffer<int> words;

interface IWord { int word(); }
extension int : IWord { int word() { return this; } }
extension String : IWord { int word() { return getStringHash(this); } }

void put<T : IWord>(T value, inout int at) { words[at++] = value.word(); }
void putAll<each T : IWord>(int at, expand each T values) { expand put(each values, at); }
void note<each T : IWord>(expand each T values) { putAll(1, expand each values); }

[shader("compute")] [numthreads(1, 1, 1)]
void main() { note(words[0], "b", "c"); }
