// A shader record is laid out as a constant buffer is, though push constants are not.
//@ targets spirv
//@ layout native
//@ contains spirv: ArrayStride 16
struct Hit { float scale; float weights[2]; }
[vk::shader_record] ConstantBuffer<Hit> record;

[shader("miss")]
void main(inout float payload) { payload = record.weights[1]; }
