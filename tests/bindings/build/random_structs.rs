//! Writes shaders with seeded random structs, and for each the Rust that fills one with a different number in every
//! place. The shader copies each number to a list, which `tests/layouts.rs` compares with what was put in.

use std::fmt::Write;
use std::path::Path;

use slang_build::{Build, MatrixLayout, Target};

/// Shaders for each of the builds below.
const COUNT: usize = 6;
/// What all of WGSL, MSL and SPIR-V can hold, and then what only SPIR-V can.
const SCALARS: [&str; 12] = [
    "float", "int", "uint", "bool", "half", "double", "int64_t", "uint64_t", "int16_t", "uint16_t", "int8_t", "uint8_t",
];
const PORTABLE_SCALARS: usize = 5;
/// lavapipe's limit is 256 bytes, and padding can take most of that.
const MOST_PUSHED_NUMBERS: usize = 6;

enum Shape {
    Scalar(&'static str),
    Enum,
    Vector(&'static str, usize),
    /// With whether it is stored by rows.
    Matrix(&'static str, usize, usize, bool),
    Array(Box<Shape>, usize),
    Struct(String, Vec<Shape>),
}

struct Writer {
    random: fastrand::Rng,
    scalars: &'static [&'static str],
    row_major: bool,
    declarations: String,
    /// Each number in the order that it was filled: where the shader finds it, and its value.
    numbers: Vec<(String, u32)>,
}

impl Writer {
    /// Gives the shape and its Slang type, with the text that follows a field's name.
    fn shape(&mut self, depth: u32) -> (Shape, String, String) {
        let scalar = self.scalars[self.random.usize(..self.scalars.len())];
        let (rows, columns) = (2 + self.random.usize(..3), 2 + self.random.usize(..3));
        let (shape, ty) = match self.random.usize(..if depth == 0 { 6 } else { 9 }) {
            0 | 1 => (Shape::Scalar(scalar), scalar.to_owned()),
            2 => (Shape::Enum, "Kind".to_owned()),
            3 | 4 => (Shape::Vector(scalar, rows), format!("vector<{scalar}, {rows}>")),
            5 => {
                let (order, by_rows) =
                    [("", self.row_major), ("row_major ", true), ("column_major ", false)][self.random.usize(..3)];
                (Shape::Matrix(scalar, rows, columns, by_rows), format!("{order}matrix<{scalar}, {rows}, {columns}>"))
            }
            6 | 7 => {
                let (element, ty, suffix) = self.shape(depth - 1);
                return (Shape::Array(Box::new(element), rows - 1), ty, format!("[{}]{suffix}", rows - 1));
            }
            _ => self.structure(depth - 1, rows),
        };
        (shape, ty, String::new())
    }

    fn structure(&mut self, depth: u32, count: usize) -> (Shape, String) {
        let (mut fields, mut text) = (Vec::new(), String::new());
        for index in 0..count {
            let (shape, ty, suffix) = self.shape(depth);
            _ = write!(text, " {ty} f{index}{suffix};");
            fields.push(shape);
        }
        let name = format!("S{}", self.declarations.lines().count());
        _ = writeln!(self.declarations, "struct {name} {{{text} }}");
        (Shape::Struct(name.clone(), fields), name)
    }

    /// A Rust expression of the plain type, for the value at `path` in the shader.
    fn fill(&mut self, shape: &Shape, path: &str) -> String {
        let list = |items: Vec<String>| format!("[{}]", items.join(", "));
        match shape {
            Shape::Scalar(scalar) => {
                let value =
                    if *scalar == "bool" { self.random.usize(..2) as u32 } else { 1 + self.numbers.len() as u32 % 127 };
                self.numbers.push((path.to_owned(), value));
                match *scalar {
                    "bool" => (value == 1).to_string(),
                    "float" | "half" | "double" => format!("{value}.0"),
                    _ => value.to_string(),
                }
            }
            Shape::Enum => {
                let (case, value) = [("A", 3), ("B", 70)][self.random.usize(..2)];
                self.numbers.push((format!("int({path})"), value));
                format!("Kind::{case}")
            }
            Shape::Vector(scalar, count) => {
                list((0..*count).map(|index| self.fill(&Shape::Scalar(scalar), &format!("{path}[{index}]"))).collect())
            }
            &Shape::Matrix(scalar, rows, columns, by_rows) => {
                let (outer, inner) = if by_rows { (rows, columns) } else { (columns, rows) };
                let place = |i, j| if by_rows { format!("{path}[{i}][{j}]") } else { format!("{path}[{j}][{i}]") };
                list(
                    (0..outer)
                        .map(|i| list((0..inner).map(|j| self.fill(&Shape::Scalar(scalar), &place(i, j))).collect()))
                        .collect(),
                )
            }
            Shape::Array(element, count) => {
                list((0..*count).map(|index| self.fill(element, &format!("{path}[{index}]"))).collect())
            }
            Shape::Struct(name, fields) => {
                let fields = fields
                    .iter()
                    .enumerate()
                    .map(|(index, field)| format!("f{index}: {}", self.fill(field, &format!("{path}.f{index}"))));
                format!("{name} {{ {} }}", fields.collect::<Vec<_>>().join(", "))
            }
        }
    }

    /// The shader, and the Rust expression for its `Sample`.
    fn sample(mut self, module: &str, is_portable: bool) -> (String, String) {
        let (root, name) = self.structure(2, 4);
        let (pushed_name, pushed_value) = loop {
            let (shape, name) = self.structure(1, 2);
            let value = self.fill(&shape, "pushed");
            if self.numbers.len() <= MOST_PUSHED_NUMBERS {
                break (name, value);
            }
            self.numbers.clear();
        };
        let [uniform, first, second] = ["constants", "items[0]", "items[1]"].map(|path| self.fill(&root, path));
        let copies: String = self
            .numbers
            .iter()
            .enumerate()
            .map(|(index, (path, _))| format!("    found[{index}] = uint({path});\n"))
            .collect();
        let shader = format!(
            "enum Kind {{ A = 3, B = 70 }}\n{}ConstantBuffer<{name}> constants;\nStructuredBuffer<{name}> items;\n\
             RWStructuredBuffer<uint> found;\n[vk::push_constant] ConstantBuffer<{pushed_name}> pushed;\n\
             [shader(\"compute\")] [numthreads(1, 1, 1)]\nvoid copy()\n{{\n{copies}}}\n",
            self.declarations
        );
        let texts = if is_portable { "Some((WGSL, MSL))" } else { "None" };
        let expected: Vec<_> = self.numbers.iter().map(|(_, value)| value).collect();
        let rust = format!(
            "{{ use {module}::*; let (constants, items, pushed) = ({uniform}, [{first}, {second}], {pushed_value});
            assert_eq!({name}::from({name}Uniform::from(constants)), constants);
            assert_eq!(items.map(|item| {name}::from({name}Storage::from(item))), items);
            Sample {{ name: {module:?}, spirv: SPIRV, texts: {texts}, expected: vec!{expected:?},
                constants: {name}Uniform::from(constants).as_bytes().to_vec(),
                items: items.map(|item| {name}Storage::from(item).as_bytes().to_vec()).concat(),
                pushed: {pushed_name}Push::from(pushed).as_bytes().to_vec() }} }},\n"
        );
        (shader, rust)
    }
}

pub fn build(out_dir: &Path) {
    let (mut modules, mut samples) = (String::new(), String::new());
    for (seed, name) in ["columns", "rows", "wide", "dense"].into_iter().enumerate() {
        let (mut build, is_portable) = (Build::new(), seed < 2);
        build.targets(if is_portable { vec![Target::SpirV, Target::Wgsl, Target::Msl] } else { vec![Target::SpirV] });
        match name {
            "rows" => build.matrix_layout(MatrixLayout::RowMajor),
            "dense" => build.scalar_layout(),
            _ => &mut build,
        };
        for index in 0..COUNT {
            let scalars = if is_portable { &SCALARS[..PORTABLE_SCALARS] } else { &SCALARS };
            let random = fastrand::Rng::with_seed((seed * COUNT + index) as u64);
            let writer =
                Writer { random, scalars, row_major: name == "rows", declarations: String::new(), numbers: Vec::new() };
            let (shader, sample) = writer.sample(&format!("{name}::{name}{index}"), is_portable);
            let path = out_dir.join(format!("{name}{index}.slang"));
            // Writing it again would make Cargo run this script on every build.
            if std::fs::read_to_string(&path).ok().as_ref() != Some(&shader) {
                std::fs::write(&path, shader).expect("OUT_DIR is writable");
                let file = std::fs::File::options().write(true).open(&path).expect("it was just written");
                file.set_modified(std::time::UNIX_EPOCH).expect("it was just written");
            }
            build.file(path);
            samples += &sample;
        }
        build.output(format!("{name}_structs.rs")).compile();
        _ = writeln!(modules, "mod {name} {{ include!(\"{name}_structs.rs\"); }}");
    }
    let text =
        format!("{modules}#[allow(clippy::useless_conversion)]\nfn samples() -> Vec<Sample> {{ vec![\n{samples}] }}\n");
    std::fs::write(out_dir.join("samples.rs"), text).expect("OUT_DIR is writable");
}
