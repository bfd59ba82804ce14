// The bits of numbers: reinterpreting, counting and slicing.

[__elementwise] [Differentiable] float asfloat(float x) { return x; }
[__elementwise] float asfloat(int x) { return bit_cast<float>(x); }
[__elementwise] float asfloat(uint x) { return bit_cast<float>(x); }

[__elementwise] int asint(float x) { return bit_cast<int>(x); }
[__elementwise] int asint(int x) { return x; }
[__elementwise] int asint(uint x) { return bit_cast<int>(x); }

[__elementwise] uint asuint(float x) { return bit_cast<uint>(x); }
[__elementwise] uint asuint(int x) { return bit_cast<uint>(x); }
[__elementwise] uint asuint(uint x) { return x; }

[__elementwise] [Differentiable] half asfloat16(half x) { return x; }
[__elementwise] half asfloat16(int16_t x) { return bit_cast<half>(x); }
[__elementwise] half asfloat16(uint16_t x) { return bit_cast<half>(x); }

[__elementwise] int16_t asint16(half x) { return bit_cast<int16_t>(x); }
[__elementwise] int16_t asint16(int16_t x) { return x; }
[__elementwise] int16_t asint16(uint16_t x) { return bit_cast<int16_t>(x); }

[__elementwise] uint16_t asuint16(half x) { return bit_cast<uint16_t>(x); }
[__elementwise] uint16_t asuint16(int16_t x) { return bit_cast<uint16_t>(x); }
[__elementwise] uint16_t asuint16(uint16_t x) { return x; }

[__elementwise] [__on("hlsl", "asdouble")]
double asdouble(uint low, uint high) { return bit_cast<double>(uint64_t(high) << 32 | uint64_t(low)); }

[__elementwise] [__on("hlsl", "asuint")]
void asuint(double value, out uint low, out uint high)
{
    let bits = bit_cast<uint64_t>(value);
    low = uint(bits);
    high = uint(bits >> 32);
}

int16_t __floatAsInt(half x) { return bit_cast<int16_t>(x); }
int __floatAsInt(float x) { return asint(x); }
int64_t __floatAsInt(double x) { return bit_cast<int64_t>(x); }


// The word of `value` that starts at bit `shift`, without the sign's extension.
uint __word<T : __BuiltinIntegerType>(T value, uint shift)
{
    if (sizeof(T) == 8)
        return uint(__cast<uint64_t>(value) >> shift);
    else
        return __cast<uint>(value) & (0xffffffffu >> uint(32 - 8 * sizeof(T)));
}

[__elementwise] [__role("countbits")] [__on("spirv", "OpBitCount", "int uint")] [__on("hlsl", "countbits", "uint")]
[__on("glsl", "$TR(bitCount($0))", "int uint")]
[__on("wgsl", "$TR(countOneBits($0))", "int uint")] [__on("metal", "$TR(popcount($0))", "int uint")]
[__on("cpp", "count_bits", "int uint")]
uint countbits<T : __BuiltinIntegerType>(T value)
{
    if (sizeof(T) == 8)
        return countbits(__word(value, 0)) + countbits(__word(value, 32));
    else
        return countbits(__word(value, 0));
}

[__elementwise] [__role("firstbitlow")] [__on("spirv", "GLSL.FindILsb", "int uint")]
[__on("hlsl", "firstbitlow", "uint")]
[__on("glsl", "$TR(findLSB($0))", "int uint")]
[__on("wgsl", "$TR(firstTrailingBit($0))", "int uint")]
uint firstbitlow<T : __BuiltinIntegerType>(T value)
{
    let low = __word(value, 0);
    if (sizeof(T) == 8)
    {
        if (low == 0 && value != T(0))
            return firstbitlow(__word(value, 32)) + 32;
    }
    return low == 0 ? 0xffffffffu : countbits(~low & (low - 1));
}

// Of a negative number, the highest bit that is clear.
[__elementwise] [__role("firstbithigh")] [__on("spirv", "GLSL.FindSMsb", "int")]
[__on("spirv", "GLSL.FindUMsb", "uint")]
[__on("hlsl", "firstbithigh", "uint")]
[__on("glsl", "$TR(findMSB($0))", "int uint")] [__on("wgsl", "$TR(firstLeadingBit($0))", "int uint")]
[__on("metal", "31u - clz($0)", "uint")] [__on("cpp", "highest_bit", "uint")]
uint firstbithigh<T : __BuiltinIntegerType>(T value)
{
    let bits = value < T(0) ? ~value : value;
    if (sizeof(T) == 8)
    {
        if (__word(bits, 32) != 0)
            return firstbithigh(__word(bits, 32)) + 32;
    }
    return firstbithigh(__word(bits, 0));
}

[__elementwise] [__role("reversebits")] [__on("spirv", "OpBitReverse", "int uint")]
[__on("hlsl", "reversebits", "uint")]
[__on("glsl", "bitfieldReverse", "int uint")]
[__on("wgsl", "reverseBits", "int uint")] [__on("metal cpp", "reverse_bits", "uint")]
T reversebits<T : __BuiltinIntegerType>(T value)
{
    let low = reversebits(__word(value, 0));
    if (sizeof(T) == 8)
        return __cast<T>(uint64_t(low) << 32 | uint64_t(reversebits(__word(value, 32))));
    else
        return __cast<T>(low >> uint(32 - 8 * sizeof(T)));
}

[__elementwise] [__role("bit_field")] [__on("spirv scalar", "OpBitFieldSExtract", "int")]
[__on("spirv scalar", "OpBitFieldUExtract", "uint")]
[__on("glsl scalar", "bitfieldExtract($0, int($1), int($2))", "int uint")]
[__on("wgsl scalar", "extractBits", "int uint")]
[__on("metal scalar", "extract_bits")]
T bitfieldExtract<T : __BuiltinIntegerType>(T value, uint offset, uint count)
{
    let spare = uint(8 * sizeof(T)) - count;
    return count == 0 ? T(0) : (value << __cast<T>(spare - offset)) >> __cast<T>(spare);
}

[__elementwise] [__role("bit_field")] [__on("spirv scalar", "OpBitFieldInsert", "int uint")]
[__on("glsl scalar", "bitfieldInsert($0, $1, int($2), int($3))", "int uint")]
[__on("wgsl scalar", "insertBits", "int uint")]
[__on("metal scalar", "insert_bits")]
T bitfieldInsert<T : __BuiltinIntegerType>(T base, T insert, uint offset, uint count)
{
    let ones = count >= uint(8 * sizeof(T)) ? ~T(0) : ~(~T(0) << __cast<T>(count));
    let mask = ones << __cast<T>(offset);
    return (base & ~mask) | ((insert << __cast<T>(offset)) & mask);
}

// Sums the differences of the bytes of `reference` that are not zero, at four alignments within `source`.
[__on("hlsl", "msad4")]
uint4 msad4(uint reference, uint2 source, uint4 accumulator)
{
    let wanted = int4(unpack_u8u32(reference));
    uint4 sums = accumulator;
    [ForceUnroll] for (int i = 0; i < 4; i++)
    {
        let window = source.x >> (8 * i) | (source.y << 8) << (24 - 8 * i);
        let differences = abs(wanted - int4(unpack_u8u32(window)));
        sums[i] += uint(dot(differences, int4(wanted != 0)));
    }
    return sums;
}
