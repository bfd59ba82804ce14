// Structured buffers.

[__type("structured_buffer")]
struct StructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout> : IArray<T>
{
    __subscript(int index) -> T { [__op("buffer_element")] get; }
    __subscript<I : __BuiltinIntegerType>(I index) -> T { [__op("buffer_element")] get; }
    T Load<I : __BuiltinIntegerType>(I index) { return this[index]; }
    [__effects] [__on("hlsl", ".Load")] T Load(int index, out uint status);
    int getCount() { return int(__length(this)); }
    void GetDimensions<C, S>(out C count, out S stride) { __dimensions(this, count, stride); }
}

[__type("structured_buffer", "read_write")]
struct RWStructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout> : IRWArray<T>
{
    __subscript(int index) -> T { [nonmutating] [__op("buffer_element")] ref; }
    __subscript<I : __BuiltinIntegerType>(I index) -> T { [nonmutating] [__op("buffer_element")] ref; }
    T Load<I : __BuiltinIntegerType>(I index) { return this[index]; }
    [__effects] [__on("hlsl", ".Load")] T Load(int index, out uint status);
    int getCount() { return int(__length(this)); }
    void GetDimensions<C, S>(out C count, out S stride) { __dimensions(this, count, stride); }
    property __counter : Atomic<int> { [nonmutating] [__op("buffer_counter")] ref; }
    [__effects] [__on("hlsl", ".IncrementCounter")] uint IncrementCounter() { return uint(__counter.add(1)); }
    [__effects] [__on("hlsl", ".DecrementCounter")] uint DecrementCounter() { return uint(__counter.sub(1) - 1); }
}

[__type("structured_buffer", "ordered")]
struct RasterizerOrderedStructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout> : IRWArray<T>
{
    __subscript(int index) -> T { [nonmutating] [__op("buffer_element")] ref; }
    __subscript<I : __BuiltinIntegerType>(I index) -> T { [nonmutating] [__op("buffer_element")] ref; }
    T Load<I : __BuiltinIntegerType>(I index) { return this[index]; }
    int getCount() { return int(__length(this)); }
    void GetDimensions<C, S>(out C count, out S stride) { __dimensions(this, count, stride); }
    property __counter : Atomic<int> { [nonmutating] [__op("buffer_counter")] ref; }
    [__effects] [__on("hlsl", ".IncrementCounter")] uint IncrementCounter() { return uint(__counter.add(1)); }
    [__effects] [__on("hlsl", ".DecrementCounter")] uint DecrementCounter() { return uint(__counter.sub(1) - 1); }
}

[__type("append_buffer")]
struct AppendStructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout>
{
    private __subscript(int index) -> T { [nonmutating] [__op("buffer_element")] ref; }
    property __counter : Atomic<int> { [nonmutating] [__op("buffer_counter")] ref; }
    [__effects] [__role("queue")] [__on("hlsl", ".Append")] void Append(T value) { this[__counter.add(1)] = value; }
    void GetDimensions<C, S>(out C count, out S stride) { __dimensions(this, count, stride); }
}

[__type("consume_buffer")]
struct ConsumeStructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout>
{
    private __subscript(int index) -> T { [nonmutating] [__op("buffer_element")] ref; }
    property __counter : Atomic<int> { [nonmutating] [__op("buffer_counter")] ref; }
    [__effects] [__role("queue")] [__on("hlsl", ".Consume")]
    T Consume()
    {
        let index = __counter.sub(1) - 1;
        return index >= 0 ? this[index] : __zeroed<T>();
    }
    void GetDimensions<C, S>(out C count, out S stride) { __dimensions(this, count, stride); }
}

// Only device memory has addresses, so this one is an index.
struct __ElementPointer<T, L : IBufferDataLayout>
{
    StructuredBuffer<T, L> buffer;
    uint position;
    __subscript(int offset) -> T { get { return buffer[position + offset]; } }
}

__ElementPointer<T, L> __getStructuredBufferElementPtr<T, L : IBufferDataLayout>(StructuredBuffer<T, L> buffer, uint index)
{
    return { buffer, index };
}

T __zeroed<T>() { return reinterpret<T>(0u); }

[__op("buffer_length")]
uint __length<B>(B buffer);

[__op("buffer_stride")]
uint __stride<B>(B buffer);

void __dimensions<B, C, S>(B buffer, out C count, out S stride)
{
    count = __cast<C>(__length(buffer));
    stride = __cast<S>(__stride(buffer));
}

[__type("storage_buffer")]
struct GLSLShaderStorageBuffer<T, L : IBufferDataLayout = DefaultDataLayout> {}
