//! The stand-in for Apple's compiler must refuse what Metal does, or passing it would show nothing.

use slang_tests::metal::validate;

fn kernel(declarations: &str, params: &str, body: &str) -> String {
    format!(
        "#include <metal_stdlib>\nusing namespace metal;\n{declarations}\n\
         [[kernel]] void run(device float4* data [[buffer(0)]], constant float* given [[buffer(1)]]{params}) {{\n{body}\n}}"
    )
}

#[test]
fn each_wrong_program_is_refused_and_its_right_twin_is_not() {
    let bodies = [
        ("float3 v = data[0].xyz;", "float3 v = data[0];"),
        ("int4 v = int4(data[0]);", "int4 v = data[0];"),
        ("data[0] = data[1] + float4(int4(1));", "data[0] = data[1] + int4(1);"),
        ("data[0] = float4(data[1].xy, 0, 1);", "data[0] = float4(data[1].xy, 0);"),
        ("float2 v = float2(1).yx;", "float2 v = float2(1).zx;"),
        ("if (all(data[0] == data[1])) return;", "if (data[0] == data[1]) return;"),
        ("float v = min(1.0f, 2.0f);", "float v = min(1.0f, 2);"),
        ("uint v = as_type<uint>(1.0f);", "uint v = as_type<uint>(1.0h);"),
        ("float v = 1;", "double v = 1;"),
        ("matrix<float, 2, 2> m;", "matrix<int, 2, 2> m;"),
        ("float2 v = float3x2(1) * float3(1);", "float2 v = float3x2(1) * float2(1);"),
        ("float v = precise::tanh(*given);", "float v = tanh(*given);"),
        ("half v = half(precise::tanh(float(1.0h)));", "half v = precise::tanh(1.0h);"),
        ("float M_PI_2_ = 1;", "float M_PI_2 = 1;"),
        (
            "atomic_fetch_add_explicit((device atomic_float*)data, 1.0f, memory_order_relaxed);",
            "    threadgroup float sum;\natomic_fetch_add_explicit((threadgroup atomic_float*)&sum, 1.0f, memory_order_relaxed);",
        ),
        ("data[0].x = *given;", "*given = 1;"),
        ("device float4* p = data;", "thread float4* p = data;"),
        ("device float4* p = data;", "float4* p = data;"),
        ("constant float* p = given;", "const device float* p = given;"),
        (
            "atomic_store_explicit((device atomic_int*)data, 1, memory_order_relaxed);",
            "atomic_store_explicit((device int*)data, 1, memory_order_relaxed);",
        ),
    ];
    let params = [
        (", uint3 id [[thread_position_in_grid]]", ", int3 id [[thread_position_in_grid]]"),
        (", uint id [[thread_index_in_threadgroup]]", ", uint id [[vertex_id]]"),
        (", device int* more [[buffer(2)]]", ", device int* more [[buffer(1)]]"),
        (", sampler s [[sampler(0)]]", ", sampler s [[texture(0)]]"),
        (", sampler s [[sampler(0)]]", ", sampler s [[no_such_thing]]"),
    ];
    let texture = |access: &str| format!(", texture2d<float, access::{access}> image [[texture(0)]]");
    let takes = |space: &str| format!("void change({space} float4& v) {{}}");
    let mut pairs = vec![
        ["write", "read"].map(|access| kernel("", &texture(access), "image.write(data[0], uint2(0));")),
        ["uint2", "int2"].map(|index| kernel("", &texture("read"), &format!("data[0] = image.read({index}(0));"))),
        ["device", "thread"].map(|space| kernel(&takes(space), "", "change(data[0]);")),
        ["image.fence();", ""].map(|fence| {
            let body = format!("image.write(data[0], uint2(0)); {fence} data[1] = image.read(uint2(0));");
            kernel("", &texture("read_write"), &body)
        }),
        ["struct Row { row value; };", "using Row = row*;"]
            .map(|table| kernel(&format!("using row = device float*; {table}"), "", "")),
        ["rotate_", "rotate"].map(|name| kernel(&format!("constant float {name} = 1;"), "", &format!("data[0].x = {name};"))),
        [" | mem_flags::mem_object_data", ""].map(|flag| {
            format!(
                "#include <metal_stdlib>\nusing namespace metal;\n[[object]] void run(object_data uint& sent [[payload]]) {{\n\
                 threadgroup_barrier(mem_flags::mem_threadgroup{flag});\n}}"
            )
        }),
    ];
    let newer = [
        kernel("", "", "atomic_thread_fence(mem_flags::mem_device, memory_order_seq_cst);"),
        kernel("", ", coherent(device) device int* flags [[buffer(2)]]", ""),
        kernel("", ", texture2d<float, access::write, memory_coherence_device> image [[texture(0)]]", ""),
    ];
    pairs.extend(
        newer.map(|code| [320, 310].map(|version| format!("#if __METAL_VERSION__ < {version}\n#endif\n{code}"))),
    );
    pairs.extend(bodies.map(|(right, wrong)| [right, wrong].map(|body| kernel("", "", body))));
    pairs.extend(params.map(|(right, wrong)| [right, wrong].map(|params| kernel("", params, ""))));
    for [right, wrong] in pairs {
        assert_eq!(validate(&right), Ok(()), "{right}");
        assert!(validate(&wrong).is_err(), "{wrong}");
    }
}
