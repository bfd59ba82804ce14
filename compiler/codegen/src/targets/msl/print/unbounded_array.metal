template <typename T>
struct slang_element {
    T value;
};

template <typename T>
struct slang_unbounded {
    const device slang_element<T>* elements;
    T operator[](uint index) const { return elements[index].value; }
};

