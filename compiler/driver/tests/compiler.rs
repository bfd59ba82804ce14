//! The library as an engine or a tool uses it, with no file on the disk.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};

use slang_compiler::reflect::{BufferKind, Count, ResourceKind, SampleType, Scalar, Slot, Type, Value};
use slang_compiler::{Compiler, FileSystem, MatrixLayout, NoFiles, Options, Request, Severity, Stage, Target};

fn compiler(sources: &[(&str, &str)]) -> Compiler {
    let mut options = Options::default();
    options.include_dirs.push("library".into());
    let mut compiler = Compiler::with_files(options, NoFiles);
    sources.iter().for_each(|&(path, text)| compiler.add_source(path, text));
    compiler
}

/// A kernel whose workgroup is as wide as `width`, which is then easy to read back.
fn kernel(before: &str, width: &str) -> String {
    format!("{before}\n[shader(\"compute\")] [numthreads({width}, 1, 1)] void run() {{}}")
}

fn width(compiler: &mut Compiler, request: impl Into<Request>) -> u32 {
    compiler.compile(request, Target::SpirV).unwrap().reflection().entry_points[0].counts.workgroup_size[0]
}

#[test]
fn an_edited_or_hidden_module_is_read_again() {
    let main = kernel("import sizes;", "WIDTH");
    let mut compiler = compiler(&[("main.slang", &main), ("library/sizes.slang", "static const int WIDTH = 2;")]);
    assert_eq!(width(&mut compiler, "main.slang"), 2);
    compiler.add_source("library/sizes.slang", "static const int WIDTH = 3;");
    assert_eq!(width(&mut compiler, "main.slang"), 3);
    compiler.add_source("sizes.slang", "static const int WIDTH = 4;");
    assert_eq!(width(&mut compiler, "main.slang"), 4);
    compiler.remove_source("sizes.slang");
    assert_eq!(width(&mut compiler, "main.slang"), 3);
    compiler.remove_source("library/sizes.slang");
    let error = compiler.compile("main.slang", Target::SpirV).unwrap_err();
    assert!(error.inputs().missing.contains(&"library/sizes.slang".into()), "{error}");
    compiler.add_source("library/sizes.slang", "static const int WIDTH = 5;");
    assert_eq!(width(&mut compiler, "main.slang"), 5);
}

/// Has one module, and notes each search for the module that it imports.
struct Searched(Arc<Mutex<u32>>);

impl FileSystem for Searched {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match path.to_str() {
            Some("shared.slang") => Ok("__exported import inner;".into()),
            Some("inner.slang") => Ok("static const int WIDTH = 7;".into()),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn exists(&self, path: &Path) -> bool {
        *self.0.lock().unwrap() += u32::from(path == Path::new("inner.slang"));
        self.read(path).is_ok()
    }
}

#[test]
fn a_module_is_checked_once_for_all_shaders() {
    let searches = Arc::default();
    let mut compiler = Compiler::with_files(Options::default(), Searched(Arc::clone(&searches)));
    for index in 0..3 {
        let path = format!("shader{index}.slang");
        compiler.add_source(&path, kernel("import shared;", &format!("WIDTH + {index}")));
        assert_eq!(width(&mut compiler, &path), 7 + index);
    }
    assert_eq!(*searches.lock().unwrap(), 1);
}

#[cfg(unix)]
#[test]
fn a_link_that_is_turned_to_another_file_is_followed_anew() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("turned-link");
    _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    let mut compiler = Compiler::new(Options::default());
    for (file, wanted) in [("two.slang", 2), ("three.slang", 3)] {
        std::fs::write(folder.join(file), kernel("", &wanted.to_string())).unwrap();
        _ = std::fs::remove_file(folder.join("link.slang"));
        std::os::unix::fs::symlink(file, folder.join("link.slang")).unwrap();
        for name in ["link.slang", file, "link.slang"] {
            assert_eq!(width(&mut compiler, folder.join(name)), wanted);
        }
    }
}

#[test]
fn a_shader_sees_only_its_own_imports_among_many_that_declare_the_same_names() {
    let mut compiler = compiler(&[]);
    for number in 1..=140 {
        compiler.add_source(format!("part{number}.slang"), format!("static const int WIDTH = {number};"));
        // Each imports a module that is far older than itself, and so has dozens of strangers between the two.
        let imported = number / 2 + 1;
        let source = kernel(&format!("import part{imported}; int max(int only) {{ return 0; }}"), "WIDTH");
        compiler.add_source(format!("shader{number}.slang"), source);
        assert_eq!(width(&mut compiler, format!("shader{number}.slang").as_str()), imported);
    }
}

#[test]
fn each_module_starts_with_the_macros_of_the_options_whatever_another_has_done_to_them() {
    let mut options = Options::default();
    options.defines = vec![("BASE".into(), "3".into()), ("TWICE(x)".into(), "(2 * x)".into())];
    let mut compiler = Compiler::with_files(options, NoFiles);
    compiler.add_source("first.slang", "#undef BASE\n#define BASE 50\nstatic const int A = TWICE(BASE);");
    compiler.add_source("second.slang", "static const int B = TWICE(BASE);");
    compiler.add_source("main.slang", kernel("import first; import second;", "A + B + BASE"));
    assert_eq!(width(&mut compiler, "main.slang"), 109);
}

#[test]
fn every_importer_hears_what_is_wrong_with_a_module_and_no_other_shader_does() {
    let mut compiler = compiler(&[
        ("lossy.slang", "int whole() { int value = 1.5; return value; }"),
        ("broken.slang", "int wrong() { return missing; }"),
        ("both.slang", "import lossy; import broken;"),
        ("warned.slang", "import lossy;"),
        ("failed.slang", "import broken;"),
        ("clean.slang", "struct Clean {}"),
    ]);
    let mut codes = |path: &str| {
        let said = compiler.check(path).unwrap_or_else(|error| error.diagnostics().to_vec());
        said.iter().map(|diagnostic| diagnostic.code()).collect::<Vec<_>>()
    };
    for _ in 0..2 {
        assert_eq!(codes("both.slang"), [30081, 30015]);
        assert_eq!(codes("warned.slang"), [30081]);
        assert_eq!(codes("failed.slang"), [30015]);
        assert_eq!(codes("clean.slang"), []);
    }
}

#[test]
fn a_diagnostic_has_its_range_notes_and_help() {
    let source = "// é\nfloat twice; float twice;\nfloat get() { float color = 1; return colr; }";
    let error = compiler(&[("a.slang", source)]).check("a.slang").unwrap_err();
    let [repeated, unknown] = error.diagnostics() else { panic!("{error}") };
    let range = unknown.range().unwrap();
    assert_eq!((unknown.severity(), unknown.code(), range.file.as_str()), (Severity::Error, 30015, "a.slang"));
    assert_eq!((range.start.line, range.start.column, range.end.column), (3, 39, 43));
    assert_eq!(&source[range.start.offset..range.end.offset], "colr");
    assert_eq!(unknown.help(), ["did you mean `color`?"]);
    let columns = [repeated.range(), repeated.notes()[0].range.as_ref()].map(|range| range.unwrap().start.column);
    assert_eq!(columns, [20, 7]);
}

#[test]
fn a_request_links_and_specialises() {
    let main = "import shapes; extern struct Chosen : IShape;
        namespace tuning { namespace grid { extern static const int extra; } }
        #ifndef SCALE
        #define SCALE 1
        #endif
        [numthreads(SCALE * Chosen.SIDES + tuning::grid::extra, 1, 1)] void linked() {}
        [numthreads(T.SIDES, 1, 1)] void generic<T : IShape>() {}";
    let shapes = "interface IShape { static const int SIDES; }
        struct Triangle : IShape { static const int SIDES = 3; }
        struct Square : IShape { static const int SIDES = 4; }";
    let mut compiler = compiler(&[
        ("main.slang", main),
        ("shapes.slang", shapes),
        ("triangle.slang", "import shapes; export struct Chosen : IShape = Triangle;"),
        ("square.slang", "import shapes; export struct Chosen : IShape = Square;"),
    ]);
    let base = Request::new("main.slang").constant("tuning::grid::extra", 10);
    let linked = |path: &str| base.clone().entry_point("linked", Stage::Compute).link(path);
    assert_eq!(width(&mut compiler, linked("triangle.slang")), 13);
    assert_eq!(width(&mut compiler, linked("square.slang")), 14);
    assert_eq!(width(&mut compiler, linked("square.slang").link("triangle.slang")), 14);
    assert_eq!(width(&mut compiler, linked("triangle.slang").link("square.slang")), 13);
    assert_eq!(width(&mut compiler, linked("square.slang").constant("tuning.grid.extra", 20)), 24);
    assert_eq!(width(&mut compiler, linked("square.slang").define("SCALE", "2")), 18);
    let generic = base.clone().link("square.slang").entry_point("generic", None).type_argument("Triangle");
    assert_eq!(width(&mut compiler, generic), 3);
}

#[test]
fn a_constant_takes_the_type_that_the_shader_declares() {
    let main = "extern static const uint count; extern static const float gain; extern static const float far;
        extern static const int least; static const float SHARE = count / 2 + gain / 2;
        static const float FAR = far; static const int LEAST = least;";
    let request = Request::new("main.slang").constant("count", 5).constant("gain", 1);
    let request = request.constant("far", f32::INFINITY).constant("least", i32::MIN);
    let shader = compiler(&[("main.slang", &kernel(main, "1"))]).compile(request, Target::SpirV).unwrap();
    let value = |name| shader.reflection().constants.iter().find(|it| it.name == name).map(|it| it.value.clone());
    assert_eq!(value("SHARE"), Some(Value::Float(2.5)));
    assert_eq!(value("FAR"), Some(Value::Float(f64::INFINITY)));
    assert_eq!(value("LEAST"), Some(Value::Int(i32::MIN.into())));
}

const SCENE: &str = r#"
enum Mode { Off, On = 4 }
struct Light { float3 place; Mode mode; row_major float2x3 basis; float weights[2]; uint low : 3; uint high : 5; }
struct Lights { Light sun; Texture2D<float> shadow; SamplerComparisonState compare; }
ParameterBlock<Lights> lights;
uniform float time;
StructuredBuffer<Light> others[3];
[vk::constant_id(7)] const float gain = 0.5;
struct Corner { float3 position; [rust::format("unorm8x4")] float4 color; }
struct Passed { float4 position : SV_Position; nointerpolation float4 color : COLOR2; }
[shader("vertex")] Passed place(Corner corner) { return { float4(corner.position, time), corner.color }; }
[shader("fragment")] half4 shade(Passed passed) : SV_Target {
    return half4(passed.color * gain * lights.shadow.SampleCmp(lights.compare, passed.position.xy, 0.5));
}"#;

#[test]
fn reflection_has_bindings_and_layouts() {
    let shader = compiler(&[("scene.slang", SCENE)]).compile("scene.slang", Target::Wgsl).unwrap();
    let reflection = shader.reflection();
    let slots = reflection.bindings.iter().map(|it| (it.name.as_str(), it.slot.map(|slot| (slot.space, slot.index))));
    let expected = [
        ("$globals", (0, 0)),
        ("lights", (1, 0)),
        ("lights.shadow", (1, 1)),
        ("lights.compare", (1, 2)),
        ("others", (0, 1)),
    ];
    assert_eq!(slots.collect::<Vec<_>>(), expected.map(|(name, slot)| (name, Some(slot))));

    let block = reflection.struct_in(&reflection.binding("lights").unwrap().ty).unwrap();
    let uniform = reflection.struct_in(&block.field("sun").unwrap().ty).unwrap();
    assert_eq!(uniform.fields.iter().map(|field| field.offset).collect::<Vec<_>>(), [0, 12, 16, 48, 80]);
    let basis = Type::Matrix { scalar: Scalar::F32, rows: 2, columns: 3, layout: MatrixLayout::RowMajor, stride: 16 };
    assert_eq!(uniform.fields[2].ty, basis);
    let bits = &uniform.fields[4].bit_fields[1];
    assert_eq!((bits.name.as_str(), bits.offset, bits.width), ("high", 3, 5));
    let Type::Enum(mode) = uniform.fields[1].ty else { panic!("{uniform:?}") };
    assert_eq!((reflection[mode].cases[1].name.as_str(), reflection[mode].cases[1].value), ("On", 4));

    let others = reflection.binding("others").unwrap();
    assert!(matches!(others.ty, Type::Buffer { kind: BufferKind::Structured, size: 64, .. }), "{others:?}");
    assert_eq!((others.count, reflection.struct_in(&others.ty).unwrap().fields[4].offset), (Count::Array(3), 56));
    let gain = &reflection.specialization_constants[0];
    assert_eq!((gain.id, &gain.default), (7, &Some(Value::Float(0.5))));
}

#[test]
fn reflection_has_what_each_entry_point_takes_and_uses() {
    let shader = compiler(&[("scene.slang", SCENE)]).compile("scene.slang", Target::Wgsl).unwrap();
    let [place, shade] = shader.reflection().entry_points.as_slice() else { panic!() };
    let color = &place.inputs[1];
    assert_eq!((color.location, color.rust.vertex_format.as_deref()), (Some(1), Some("unorm8x4")));
    assert_eq!((shade.inputs[1].location, &shade.inputs[1].semantic), (Some(0), &Some(("COLOR".into(), 2))));
    assert_eq!(
        place.resources.iter().map(|used| used.resource.slot).collect::<Vec<_>>(),
        [Slot { index: 0, space: 0 }]
    );
    assert!(matches!(
        shade.resources[0].resource.kind,
        ResourceKind::SampledTexture { sample_type: SampleType::Depth, .. }
    ));
    assert_eq!((&place.specialization_constants[..], &shade.specialization_constants[..]), (&[][..], &[7][..]));
    assert_eq!(shader.reflection().requirements.extensions, ["f16"]);
}

#[test]
fn a_prepared_shader_is_generated_on_another_thread_in_the_parts_that_its_target_takes() {
    let mut compiler = compiler(&[("scene.slang", SCENE), ("types.slang", "struct Alone {}")]);
    let mut parts = |path: &str| {
        let prepared = compiler.prepare(path, &[Target::Wgsl, Target::Hlsl]).unwrap();
        let shaders = std::thread::spawn(|| prepared.generate()).join().unwrap().unwrap();
        shaders.iter().map(|shader| shader.parts().len()).collect::<Vec<_>>()
    };
    assert_eq!((parts("scene.slang"), parts("types.slang")), (vec![1, 2], vec![0, 0]));

    compiler.add_source("sum.slang", "[shader(\"compute\")] void run(uniform float* total) { *total += 1; }");
    let prepared = compiler.prepare("sum.slang", &[Target::SpirV, Target::Wgsl]);
    assert_eq!(prepared.and_then(|prepared| prepared.generate()).unwrap_err().target(), Some(Target::Wgsl));
}

#[test]
fn a_struct_may_point_to_itself() {
    let source = "struct Node { Node* next; float3 value; }
        [shader(\"compute\")] void run(uniform Node* first) { first.next.value = 1; }";
    let shader = compiler(&[("list.slang", source)]).compile("list.slang", Target::SpirV).unwrap();
    let reflection = shader.reflection();
    let pushed = reflection.binding("run.$uniforms").unwrap();
    let first = &reflection.struct_in(&pushed.ty).unwrap().fields[0].ty;
    let Type::Pointer { pointee, stride: 24, .. } = first else { panic!("{first:?}") };
    assert_eq!((pushed.slot, &reflection.struct_in(pointee).unwrap().fields[0].ty), (None, first));
}

#[test]
fn a_compiler_moves_between_threads_and_needs_little_of_their_stacks() {
    let deep = format!("{}9{}", "(".repeat(1000), ")".repeat(1000));
    let mut compiler = compiler(&[("deep.slang", &kernel("", &deep))]);
    let small = std::thread::Builder::new().stack_size(64 << 10);
    assert_eq!(small.spawn(move || width(&mut compiler, "deep.slang")).unwrap().join().unwrap(), 9);
}
