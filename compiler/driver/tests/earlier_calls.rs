//! `compile` keeps the library from call to call, which must never show in what it gives.

use std::path::{Path, PathBuf};

use slang_compiler::{Compiler, Error, MatrixLayout, Options, Shader, Target, compile};

/// The declarations of each shader, and a value of the type `float`. Some have errors, and most would have another
/// meaning if they could see what the others declare.
const SHADERS: &[(&str, &str)] = &[
    ("", "dot(normalize(v), lerp(v, v * v, x)) + max(x, 1) + saturate(x) + mul(float3x3(v, v, v), v).x"),
    ("extension float3 { float sum() { return this.x + this.y; } }", "v.sum()"),
    ("", "v.sum()"),
    ("extension<T : IFloat> T { T twice() { return this + this; } }", "x.twice()"),
    ("", "x.twice()"),
    ("interface IOne { float one(); } extension float : IOne { float one() { return 1; } }", "(x is IOne) + x.one()"),
    ("interface IOne { float one(); }", "x is IOne"),
    ("extension float3 { __init(bool2 b) { this = 7; } }", "float3(bool2(true, false)).x"),
    ("", "float3(bool2(true, false)).x"),
    ("float saturate(float x) { return 3; } float max(float a, int b) { return b; }", "saturate(x) + max(x, 1)"),
    ("float3 operator*(float3 a, float3 b) { return a; }", "(v * v).x + length(reflect(v, v))"),
    ("typealias half = float; struct Optional { float x; }", "half(x)"),
    ("", "half(x) + Optional<float>(x).value"),
    ("[Differentiable] float f(float x) { return sin(x); }", "fwd_diff(f)(diffPair(x, 1)).d"),
    (
        "[ForwardDerivativeOf(sin)] DifferentialPair<T> flat<T : __BuiltinFloatingPointType>(DifferentialPair<T> x) \
         { return x; } [Differentiable] float f(float x) { return sin(x); }",
        "fwd_diff(f)(diffPair(x, 1)).d",
    ),
    ("struct S : IComparable { float x; }", "x"),
    ("struct S : IDifferentiable { float x; }", "diffPair(S(x)).d.x"),
    ("[__AttributeUsage(_AttributeTargets.Struct)] struct MineAttribute {} [Mine] struct S {}", "x"),
    ("[Mine] struct S {}", "x"),
    ("import glsl;", "mix(x, 1.0, fract(x))"),
    ("", "mix(x, 1.0, fract(x))"),
    ("namespace linalg { float mine() { return 1; } } using namespace linalg;", "mine()"),
    ("using namespace linalg;", "mine()"),
    ("#language slang 2026\n", "(x, 2)._0 + smoothstep(0, 1, x)"),
    ("#pragma warning(disable : 30081)\nstatic int whole = 1.5;", "whole"),
    ("static int whole = 1.5;", "whole"),
    ("#ifndef GAIN\n#define GAIN 2\n#endif\nuniform float2x3 m;", "GAIN * m[1][2] + WaveActiveSum(x)"),
    ("Texture2D picture; SamplerState smooth;", "picture.Sample(smooth, v.xy).x + ddx(x)"),
];

fn write_shaders() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("earlier_calls");
    std::fs::create_dir_all(&folder).unwrap();
    let write = |(index, (declarations, value)): (usize, &(&str, &str))| {
        let path = folder.join(format!("shader{index}.slang"));
        let head = "[shader(\"fragment\")] float4 paint(float x : X, float3 v : V) : SV_Target";
        std::fs::write(&path, format!("{declarations}\n{head} {{ return float({value}); }}")).unwrap();
        path
    };
    SHADERS.iter().enumerate().map(write).collect()
}

fn all_of(result: Result<Shader, Error>) -> String {
    match result {
        Ok(shader) => {
            let warnings = Vec::from_iter(shader.warnings().iter().map(ToString::to_string));
            format!("{:?} {warnings:?} {:?} {:?}", shader.code(), shader.reflection(), shader.inputs())
        }
        Err(error) => format!("{error} {:?}", error.inputs()),
    }
}

fn settings() -> [(Target, Options); 3] {
    let (mut defined, mut advanced) = (Options::default(), Options::default());
    defined.defines.push(("GAIN".into(), "3".into()));
    defined.matrix_layout = MatrixLayout::RowMajor;
    advanced.advanced.zero_initialize = true;
    [(Target::Wgsl, Options::default()), (Target::SpirV, defined), (Target::Wgsl, advanced)]
}

/// Each shader follows each other one, on one of the threads.
#[test]
fn a_call_gives_what_a_new_compiler_gives() {
    let (paths, settings) = (write_shaders(), settings());
    let anew = |path| settings.each_ref().map(|(target, it)| all_of(Compiler::new(it.clone()).compile(path, *target)));
    let expected = Vec::from_iter(paths.iter().map(anew));
    let precede_each = |first: usize| {
        for (second, shader) in SHADERS.iter().enumerate() {
            for (index, setting) in [(first, first % 2), (second, second % 3)] {
                let (target, options) = &settings[setting];
                let given = all_of(compile(&paths[index], *target, options));
                assert_eq!(given, expected[index][setting], "{:?}, then {shader:?}", SHADERS[first]);
            }
        }
    };
    std::thread::scope(|scope| {
        for start in 0..2 {
            scope.spawn(move || (start..SHADERS.len()).step_by(2).for_each(precede_each));
        }
    });
}
