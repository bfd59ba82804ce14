//! Seeded shaders with parameters of many shapes, of which each entry point uses some.

use std::fmt::Write;

/// A type, and a `float` that uses `$`, a value of it.
type Leaf = (&'static str, &'static str);

const DATA: &[Leaf] = &[
    ("float", "$"),
    ("uint", "float($)"),
    ("bool", "float($)"),
    ("half", "float($)"),
    ("float3", "$.z"),
    ("int2", "float($.y)"),
    ("float4x4", "$[3][3]"),
    ("float3x2", "$[2][1]"),
    ("Item", "$.weight"),
];

/// What any stage can read.
const READ: &[Leaf] = &[
    ("Texture1D<float>", "$.Load(0)"),
    ("Texture2D", "$.Load(0).x"),
    ("Texture2D", "$.SampleLevel(smooth, 0, 0).x"),
    ("Texture2D<uint2>", "float($.Load(0).x)"),
    ("Texture2D<float>", "$.SampleCmpLevelZero(nearer, 0, 0)"),
    ("Texture2DArray<int4>", "float($.Load(0).x)"),
    ("Texture2DMS<float4>", "$.Load(0, 0).x"),
    ("Texture3D", "$.SampleLevel(smooth, 0, 0).x"),
    ("TextureCube", "$.SampleLevel(smooth, 1, 0).x"),
    ("TextureCubeArray", "$.SampleLevel(smooth, 1, 0).x"),
    ("DepthTexture2D", "$.SampleCmpLevelZero(nearer, 0, 0)"),
    ("Sampler2D", "$.SampleLevel(0, 0).x"),
    ("StructuredBuffer<Item>", "$[0].weight"),
    ("StructuredBuffer<float3>", "$[1].y"),
    ("ByteAddressBuffer", "$.Load<float>(0)"),
    ("ConstantBuffer<Item>", "$.at.x"),
    ("DescriptorHandle<Texture2D>", "$.Load(0).x"),
    ("DescriptorHandle<StructuredBuffer<Item>>", "$[0].weight"),
];

const WRITTEN: &[Leaf] = &[
    ("RWStructuredBuffer<Item>", "($[0].weight += 1)"),
    ("RWStructuredBuffer<half>", "float($[0] += 1.0h)"),
    ("RWStructuredBuffer<Atomic<uint>>", "float($[0].add(1))"),
    ("RWByteAddressBuffer", "$.Load<float>(4)"),
    ("ConsumeStructuredBuffer<float>", "$.Consume()"),
    ("RWTexture2D<float>", "($[uint2(0)] += 1)"),
    ("RWTexture3D<uint>", "float($[uint3(0)])"),
    ("RWTexture2DArray<float4>", "$[uint3(0)].x"),
    ("[format(\"rgba8\")] RWTexture2D<float4>", "$[uint2(0)].x"),
    ("[format(\"rg16f\")] RWTexture2D<float2>", "$[uint2(0)].x"),
    ("GLSLShaderStorageBuffer<Pool>", "$.items[$.count].weight"),
];

/// What WGSL may lack.
const NATIVE: &[Leaf] = &[
    ("Buffer<float4>", "$[0].x"),
    ("RWBuffer<uint>", "float($[0])"),
    ("Texture1DArray", "$.Load(0).x"),
    ("Texture2DMSArray<float4>", "$.Load(0, 0).x"),
    ("StructuredBuffer<double>", "float($[0])"),
    ("StructuredBuffer<uint8_t>", "float($[0])"),
    ("StructuredBuffer<Item, ScalarDataLayout>", "$[1].at.z"),
    ("RWStructuredBuffer<Atomic<uint64_t>>", "float($[0].add(1))"),
    ("uint16_t", "float($)"),
    ("Item*", "$.weight"),
];

const ATTRIBUTES: &[Leaf] =
    &[("float", "$"), ("float3", "$.x"), ("uint", "float($)"), ("int4", "float($.w)"), ("float2x2", "$[1][1]")];

/// A `float` that uses a parameter, and whether it needs a stage that can write.
type Use = (String, bool);

#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// Where a parameter block may be.
    Outside,
    InStruct,
}

struct Writer {
    random: fastrand::Rng,
    is_portable: bool,
    text: String,
    names: u32,
    /// wgpu has eight groups at most, of which the heap and the arrays take some.
    blocks_left: u32,
}

impl Writer {
    fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn pick(&mut self, leaves: &[Leaf]) -> Leaf {
        leaves[self.random.usize(..leaves.len())]
    }

    /// A declaration without its semicolon, and the uses of all that is in it.
    fn declaration(&mut self, depth: u32, place: Place) -> (String, Vec<Use>) {
        let name = self.name("p");
        let leaves = match self.random.u32(..if depth == 0 { 8 } else { 11 }) {
            0 | 1 => DATA,
            2 if !self.is_portable => NATIVE,
            2..=5 => READ,
            6 | 7 => WRITTEN,
            choice => {
                let is_block = choice > 8 && place == Place::Outside && self.blocks_left > 0;
                self.blocks_left -= u32::from(is_block);
                let (ty, uses) = self.structure(depth - 1, if is_block { Place::Outside } else { Place::InStruct });
                let uses = uses.into_iter().map(|(it, writes)| (it.replace('$', &format!("${name}.")), writes));
                let ty = if is_block { format!("ParameterBlock<{ty}>") } else { ty };
                return (format!("{ty} {name}"), uses.collect());
            }
        };
        let (ty, used) = self.pick(leaves);
        let can_repeat = leaves == DATA || ty.starts_with("Texture") || ty.starts_with("Structured");
        let (count, index) = if can_repeat && self.random.u32(..6) == 0 { ("[3]", "[2]") } else { ("", "") };
        let is_dynamic = count.is_empty() && ty.starts_with("ConstantBuffer") && self.random.bool();
        let attribute = if is_dynamic { "[rust::dynamic_offset] " } else { "" };
        let writes = leaves == WRITTEN || ty.starts_with("RW");
        (format!("{attribute}{ty} {name}{count}"), vec![(used.replace('$', &format!("${name}{index}")), writes)])
    }

    fn structure(&mut self, depth: u32, place: Place) -> (String, Vec<Use>) {
        let (mut fields, mut uses) = (String::new(), Vec::new());
        for _ in 0..self.random.u32(1..4) {
            let (field, own) = self.declaration(depth, place);
            _ = write!(fields, " {field};");
            uses.extend(own);
        }
        let name = self.name("S");
        _ = writeln!(self.text, "struct {name} {{{fields} }}");
        (name, uses)
    }

    /// The sum of about half of the uses.
    fn sum(&mut self, uses: &[Use], can_write: bool) -> String {
        let chosen = uses.iter().filter(|(_, writes)| (can_write || !writes) && self.random.bool());
        chosen.fold("0.0".into(), |sum, (used, _)| format!("{sum} + {}", used.replace('$', "")))
    }

    /// An entry point's own parameters, each after a comma, and what it computes.
    fn entry_point(&mut self, globals: &[Use], can_write: bool) -> (String, String) {
        let (mut parameters, mut uses) = (String::new(), globals.to_vec());
        for _ in 0..self.random.u32(..3) {
            let (declaration, own) = self.declaration(0, Place::InStruct);
            let (attributes, rest) = declaration.split_at(declaration.find("] ").map_or(0, |end| end + 2));
            _ = write!(parameters, ", {attributes}uniform {rest}");
            uses.extend(own);
        }
        let sum = self.sum(&uses, can_write);
        (parameters, if self.random.u32(..8) == 0 { format!("WaveActiveSum({sum})") } else { sum })
    }

    fn kernel(&mut self, globals: &[Use]) {
        let (name, (parameters, sum)) = (self.name("kernel"), self.entry_point(globals, true));
        let [x, y, shared] = [1..65, 1..5, 1..2000].map(|range| self.random.u32(range));
        _ = writeln!(
            self.text,
            "groupshared float {name}Shared[{shared}];\n[shader(\"compute\")] [numthreads({x}, {y}, 1)]\n\
             void {name}(uint id : SV_GroupIndex{parameters})\n\
             {{ {name}Shared[id] = {sum}; results[id] = {name}Shared[0]; }}"
        );
    }

    fn drawing(&mut self, globals: &[Use]) {
        let (mut inputs, mut read) = (String::new(), String::new());
        for index in 0..self.random.u32(..4) {
            let ((ty, used), rate) = (self.pick(ATTRIBUTES), if self.random.bool() { "" } else { "[rust::instance] " });
            _ = write!(inputs, ", {rate}{ty} a{index}");
            _ = write!(read, " + {}", used.replace('$', &format!("a{index}")));
        }
        let varyings: String =
            (0..self.random.u32(..20)).map(|index| format!(" float2 v{index} : V{index}_;")).collect();
        let target =
            |index| format!(" {} t{index} : SV_Target{index};", ["float4", "uint", "int2"][self.random.usize(..3)]);
        let targets: String = (0..1 + self.names % 6).map(target).collect();
        let (vertex, fragment) = (self.entry_point(globals, !self.is_portable), self.entry_point(globals, true));
        _ = writeln!(
            self.text,
            "struct Between {{ float4 clip : SV_Position;{varyings} }}\nstruct Targets {{{targets} }}\n\
             [shader(\"vertex\")] Between place(uint id : SV_VertexID{inputs}{})\n\
             {{ Between made = {{}}; made.clip = {}{read}; return made; }}\n\
             [shader(\"fragment\")] Targets paint(Between between{})\n{{ if ({} > 0) discard; return {{}}; }}",
            vertex.0, vertex.1, fragment.0, fragment.1
        );
    }
}

/// A portable shader has only what both APIs take.
pub fn shader(seed: u64, is_portable: bool) -> String {
    let text = "struct Item { float3 at; float weight; bool flag; }\nstruct Pool { uint count; Item items[]; }\n\
                SamplerState smooth;\nSamplerComparisonState nearer;\nRWStructuredBuffer<float> results;\n";
    let random = fastrand::Rng::with_seed(seed);
    let mut writer = Writer { random, is_portable, text: text.into(), names: 0, blocks_left: 2 };
    let mut uses = vec![("float(steps)".to_owned(), false)];
    writer.text += "[SpecializationConstant] const int steps = 3;\n";
    for _ in 0..writer.random.u32(2..9) {
        let (declaration, own) = writer.declaration(2, Place::Outside);
        let (attributes, rest) = declaration.split_at(declaration.find("] ").map_or(0, |end| end + 2));
        _ = writeln!(writer.text, "{attributes}uniform {rest};");
        uses.extend(own);
    }
    for _ in 0..writer.random.u32(1..3) {
        writer.kernel(&uses);
    }
    if writer.random.bool() {
        writer.drawing(&uses);
    }
    writer.text
}
