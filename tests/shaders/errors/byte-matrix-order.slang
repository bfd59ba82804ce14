float2x2 rows(ByteAddressBuffer bytes) { return bytes.Load<row_major float2x2>(0); } //~ error 99001
