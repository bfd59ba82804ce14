//! Every derivative that the library offers must agree with finite differences, in each parameter and both modes.

use super::declarations::declarations;
use std::fmt::Write;

/// Calls of what is not plainly element-wise, or is not defined at [`POINT`]: at least one for each overload.
///
/// `x`, `y` and `z` are floats; `u`, `v` and `w` vectors, and `m` and `n` matrices, made from one of them each.
const CALLS: &[(&str, &[&str])] = &[
    ("acosh", &["acosh(x + 1)"]),
    ("clamp", &["clamp(z, x, y)", "clamp(x, z, y)", "clamp(y, x, z)"]),
    ("saturate", &["saturate(u * 3 - 0.5)"]),
    ("fmod", &["fmod(y * 3, x + 0.1)", "fmod(-v, u)"]),
    ("fdim", &["fdim(y, x)"]),
    ("min", &["min(u, v)", "least(y, x)"]),
    ("max", &["max(u, v)", "greatest(x, y)"]),
    ("nextafter", &["nextafter(x, y)"]),
    ("modf", &["modf(5 * x, y) + y"]),
    ("frexp", &["frexp(5 * x, exponent)"]),
    ("ldexp", &["ldexp(x, y)", "ldexp(u, 3)", "ldexp(x, 2u)"]),
    ("sincos", &["(sincos(z, x, y), x + 2 * y)"]),
    ("copysign_half", &["x + detach(float(copysign_half(1, -1)))"]),
    ("copysign_double", &["float(copysign_double(x, -y))"]),
    ("asfloat16", &["x + detach(float(asfloat16(half(1))))"]),
    ("dot", &["dot(u, v)", "dot(x, y)"]),
    ("cross", &["cross(u, v)"]),
    ("length", &["length(u)", "length(-x)"]),
    ("distance", &["distance(u, v)", "distance(x, y)"]),
    ("normalize", &["normalize(u)", "normalize(x)"]),
    ("reflect", &["reflect(u, v)", "reflect(x, y)"]),
    ("refract", &["refract(u, v, z)", "refract(x, y, z)"]),
    ("faceforward", &["faceforward(u, v, w)", "faceforward(x, y, z)"]),
    ("dst", &["dst(u.xyzx, v.xyzx).yzw"]),
    ("lit", &["lit(x, y, z).xyz"]),
    ("transpose", &["transpose(m)"]),
    (
        "determinant",
        &["determinant(m)", "determinant(float2x2(m))", "determinant(float4x4(u, z, v, y, w, x, v * w, 1))"],
    ),
    ("mul", &["mul(u, n)", "mul(m, v)", "mul(m, n)", "mul(u, v)", "mul(x, y)", "mul(u, y)", "mul(x, v)"]),
    ("mul", &["mul(m, y)", "mul(x, n)", "x.mul(y)", "u.mul(v)", "m.mul(n)"]),
    ("add", &["x.add(y)", "u.add(v)", "m.add(n)"]),
    ("sub", &["x.sub(y)", "u.sub(v)", "m.sub(n)"]),
    ("div", &["x.div(y)", "u.div(v)", "m.div(n)"]),
    ("mod", &["y.mod(x)", "(u + 2).mod(v + 1)", "(m + 9).mod(n + 5)"]),
    ("neg", &["x.neg()", "u.neg()", "m.neg()"]),
    ("toFloat", &["x.toFloat()", "u.toFloat()", "m.toFloat()"]),
    ("scale", &["x.scale(y)", "u.scale(y)", "m.scale(y)"]),
    ("operator+", &["arithmetic(x, y)", "arithmetic(u, v)"]),
    ("operator-", &["arithmetic(y, z)", "arithmetic(v, w)"]),
    ("operator*", &["arithmetic(z, x)"]),
    ("operator/", &["arithmetic(w, u)"]),
    ("operator%", &["arithmetic(y, x)"]),
    ("select", &["select(u > 0.5, v, w)", "select(x > 0.5, v, w)", "select(m > 0.5, m, n)", "select(x < y, y, z)"]),
    ("makeTuple", &["makeTuple(x, v)._1"]),
    ("concat", &["concat(makeTuple(x), makeTuple(v, w))._2"]),
    ("makeArrayFromElement", &["makeArrayFromElement<float, 2>(x)[1]"]),
    ("floatCast", &["floatCast<float>(x)"]),
    ("asDynamicUniform", &["asDynamicUniform(u)"]),
    ("detach", &["x + detach(y) - detach(y)"]),
    ("dzero", &["x + float(Optional<float>.dzero().hasValue)"]),
    ("dadd", &["Optional<float>.dadd(x, y).value"]),
    ("operator", &["apply(Square(), x)", "applyMutating(Square(), x)"]),
    ("diffPair", &["diffPair(x, y).d", "diffPair(x).v"]),
    ("getPrimal", &["diffPair(x, y).getPrimal()"]),
    ("getDifferential", &["diffPair(x, y).getDifferential()"]),
    ("updatePrimal", &["(updatePrimal(pair, z), pair.p * pair.d)"]),
    ("updateDiff", &["(updateDiff(pair, z), pair.p * pair.d)"]),
    ("updatePair", &["(updatePair(pair, z, x), pair.p * pair.d)"]),
];

/// As [`CALLS`]. `a`, `b` and `c` are cooperative vectors of `u`, `v` and `w`.
const COOPERATIVE_CALLS: &[(&str, &[&str])] = &[
    ("replicate", &["Long(x)", "Long(CoopVec<half, 3>(a)) * 0 + a"]),
    ("fill", &["(a.fill(y), a)"]),
    ("copyFrom", &["(a.copyFrom(b), a[1] = a[0] * z, a)"]),
    ("add", &["a + b"]),
    ("sub", &["a - b"]),
    ("mul", &["a * b"]),
    ("div", &["a / b"]),
    ("mod", &["(a + Long(2)) % (b + Long(1))"]),
    ("neg", &["-a"]),
    ("dzero", &["a + Long.dzero()"]),
    ("dadd", &["Long.dadd(a, b)"]),
    ("operator*", &["a * y", "x * b"]),
    ("fma", &["fma(a, b, c)"]),
    ("step", &["step(a, b) * c"]),
    ("min", &["min(a, b)"]),
    ("max", &["max(a, b)"]),
    ("clamp", &["clamp(c, a * 0.5, b)", "clamp(a, c, b + c)"]),
    ("exp", &["exp(a)"]),
    ("exp2", &["exp2(a)"]),
    ("log", &["log(a)"]),
    ("log2", &["log2(a)"]),
    ("tanh", &["tanh(a)"]),
    ("atan", &["atan(a)"]),
    ("sin", &["sin(a)"]),
    ("cos", &["cos(a)"]),
];

const POINT: &str = "0.31 0.73 0.56";

const PRELUDE: &str = "
StructuredBuffer<float> point;

[Differentiable] float total(float a) { return a; }
[Differentiable] float total(float3 a) { return a.x + 0.7 * a.y - 0.4 * a.z; }
[Differentiable] float total(float3x3 a) { return total(a[0] - 0.6 * a[1] + 0.3 * a[2]); }
typealias Long = CoopVec<float, 3>;
[Differentiable] float total(Long a) { return total(float3(a[0], a[1], a[2])); }
[Differentiable] Long lengthen(float3 a) { return Long(a.x, a.y, a.z); }
[Differentiable] float3 spread(float a) { return float3(a, 0.1 + a * a, 0.95 - 0.5 * a); }
[Differentiable] float3x3 square(float a) { return float3x3(spread(a), spread(a * a), spread(1 - a).zxy); }

[Differentiable] T least<T : IFloat>(T a, T b) { return min(a, b); }
[Differentiable] T greatest<T : IFloat>(T a, T b) { return max(a, b); }
[Differentiable] T arithmetic<T : IFloat>(T a, T b) { return (+a + b) * a - -a / b + a % (b + T(2.0)); }

struct Square : IDifferentiableFunc<float, float> { [Differentiable] float operator()(float a) { return a * a; } }
[Differentiable] float apply(IDifferentiableFunc<float, float> f, float a) { return f(a); }
[Differentiable] float applyMutating(IDifferentiableMutatingFunc<float, float> f, float a) { return f(a); }

static const float STEP = 1.0 / 512;

void compare(int at, float3 forward, float3 backward, float3 difference)
{
    let wanted = difference / (2 * STEP);
    let error = max(abs(forward - wanted), abs(backward - wanted)) / max(abs(wanted), 1);
    errors[at] = all(error < 0.005) ? 0 : error.x + error.y + error.z;
}
";

fn calls(table: &[(&str, &[&str])], is_cooperative: bool) -> Vec<String> {
    let mut functions: Vec<_> = declarations().into_iter().filter(|function| function.is_differentiable()).collect();
    assert!(functions.len() > 100, "the library's source was misread");
    functions.retain(|function| function.is_cooperative == is_cooperative);
    let mut calls: Vec<String> = table.iter().flat_map(|entry| entry.1).map(|&call| call.to_owned()).collect();
    let mut missing = Vec::new();
    for function in &functions {
        let listed: usize = table.iter().filter(|entry| entry.0 == function.name).map(|entry| entry.1.len()).sum();
        if listed == 0 && function.is_plain_elementwise() {
            calls.push(format!("{} + {}", function.call(["x", "y", "z"]), function.call(["w", "u", "v"])));
        } else {
            let overloads = functions.iter().filter(|other| other.name == function.name).count();
            missing.extend((listed < overloads).then_some(&function.name));
        }
    }
    assert!(missing.is_empty(), "the table needs a call of each overload of {missing:?}");
    calls
}

#[test]
fn derivatives_agree_with_finite_differences() {
    // The time that a driver takes grows faster than the size of a shader.
    calls(CALLS, false).chunks(24).for_each(|calls| check(calls, "spirv", ""));
}

/// lavapipe has no cooperative vectors, but the derivatives are made before they become WGSL's arrays.
#[test]
fn derivatives_of_cooperative_vectors_do_too() {
    let vectors = "Long a = lengthen(u), b = lengthen(v), c = lengthen(w);";
    let header = "spirv wgsl glsl\n//@ needs VK_NV_cooperative_vector";
    calls(COOPERATIVE_CALLS, true).chunks(12).for_each(|calls| check(calls, header, vectors));
}

fn check(calls: &[String], targets: &str, more_variables: &str) {
    let mut source = String::from(PRELUDE);
    let mut main = String::new();
    for (index, call) in calls.iter().enumerate() {
        writeln!(
            source,
            "[Differentiable] float f{index}(float3 p)
            {{
                float x = p.x, y = p.y, z = p.z;
                float3 u = spread(x), v = spread(y), w = spread(z);
                float3x3 m = square(x), n = square(y);
                var pair = diffPair(x, y);
                int exponent;
                {more_variables}
                return total({call});
            }}"
        )
        .unwrap();
        writeln!(
            main,
            "for (int axis = 0; axis < 3; axis++)
            {{
                let along = float3(int3(0, 1, 2) == axis);
                forward[axis] = fwd_diff(f{index})(diffPair(p, along)).d;
                difference[axis] = f{index}(p + STEP * along) - f{index}(p - STEP * along);
            }}
            bwd_diff(f{index})(pair, 1);
            compare({index}, forward, pair.d, difference);"
        )
        .unwrap();
    }
    source += &format!(
        "[shader(\"compute\")] [numthreads(1, 1, 1)]
        void main()
        {{
            let p = float3(point[0], point[1], point[2]);
            var pair = diffPair(p);
            float3 forward, difference;
            {main}
        }}"
    );
    let names: Vec<&str> = calls.iter().map(String::as_str).collect();
    super::expect_no_errors(
        &format!("//@ targets {targets}\n//@ input point: f32 {POINT}"),
        &source,
        calls.len(),
        &names,
    );
}
