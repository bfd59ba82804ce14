// SIMD-group matrices. With one thread to a SIMD-group, that thread holds all the elements.

namespace metal {
template <class T, int Cols, int Rows> struct simdgroup_matrix {
    static_assert(Cols == 8 && Rows == 8 && (__is_same(T, float) || __is_same(T, half)), "Metal has no such matrix");
    T hidden[Rows][Cols];
};
typedef simdgroup_matrix<float, 8, 8> simdgroup_float8x8;
typedef simdgroup_matrix<half, 8, 8> simdgroup_half8x8;

#define METAL_EACH_ELEMENT for (int row = 0; row < 8; row++) for (int column = 0; column < 8; column++)
#define METAL_PLACE (transpose ? (origin.y + column) * stride + origin.x + row : (origin.y + row) * stride + origin.x + column)

template <class T, int Cols, int Rows> simdgroup_matrix<T, Cols, Rows> make_filled_simdgroup_matrix(T value) {
    simdgroup_matrix<T, Cols, Rows> result;
    METAL_EACH_ELEMENT result.hidden[row][column] = value;
    return result;
}

#define METAL_MATRIX_MEMORY(space) \
    template <class T> void simdgroup_load(thread simdgroup_matrix<T, 8, 8>& to, const space T* from, ulong stride, ulong2 origin, bool transpose) { \
        METAL_EACH_ELEMENT to.hidden[row][column] = from[METAL_PLACE]; \
    } \
    template <class T> void simdgroup_store(simdgroup_matrix<T, 8, 8> from, space T* to, ulong stride, ulong2 origin, bool transpose) { \
        METAL_EACH_ELEMENT to[METAL_PLACE] = from.hidden[row][column]; \
    }
METAL_SHARED_SPACES(METAL_MATRIX_MEMORY)

template <class R, class A, class B, class C>
void simdgroup_multiply_accumulate(thread simdgroup_matrix<R, 8, 8>& result, simdgroup_matrix<A, 8, 8> a,
    simdgroup_matrix<B, 8, 8> b, simdgroup_matrix<C, 8, 8> c) {
    METAL_EACH_ELEMENT {
        float sum = c.hidden[row][column];
        for (int k = 0; k < 8; k++) sum += float(a.hidden[row][k]) * float(b.hidden[k][column]);
        result.hidden[row][column] = R(sum);
    }
}
}  // namespace metal
