//! What is known of a declaration besides its type: what the user wrote on it, checked and evaluated, and what the
//! compiler has noted. Each field has its default on the kinds of declaration that it does not concern.

use crate::layout::MatrixOrder;
use crate::{BufferKind, ConstId, EnumId, FuncId, Interpolation, MeshOutputKind, Sampling, Slot, SystemValue};
pub use slang_base::{DeclaredFormat, Domain, Encoding, InputPrimitive, OutputTopology, Partitioning};
use slang_base::{Span, Symbol, WeslPath};
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, LazyLock};

/// Reads and writes as its [`AnnotationValues`]. Those are large, and most are defaults or copies, so they are shared
/// until one is written.
#[derive(Clone, Debug, Default)]
pub struct Annotations(Option<Arc<AnnotationValues>>);

impl Deref for Annotations {
    type Target = AnnotationValues;

    fn deref(&self) -> &AnnotationValues {
        static DEFAULTS: LazyLock<AnnotationValues> = LazyLock::new(AnnotationValues::default);
        match &self.0 {
            Some(values) => values,
            None => &DEFAULTS,
        }
    }
}

impl DerefMut for Annotations {
    fn deref_mut(&mut self) -> &mut AnnotationValues {
        Arc::make_mut(self.0.get_or_insert_default())
    }
}

#[derive(Clone, Debug, Default)]
pub struct AnnotationValues {
    pub semantic: Option<Semantic>,
    /// On an `inout` parameter in HLSL: its output's semantic, where that is not its input's.
    pub output_semantic: Option<Semantic>,
    pub varying: VaryingQualifiers,

    pub registers: Vec<Register>,
    /// `[vk::binding]`, and where it is written.
    pub binding: Option<(Slot, Span)>,
    pub input_attachment: Option<u32>,
    /// `[vk::constant_id]`
    pub constant_id: Option<u32>,
    /// The kind of buffer that a parameter asks to be, in place of a constant buffer.
    pub buffer_kind: Option<BufferKind>,
    pub memory: MemoryQualifiers,
    pub format: Option<DeclaredFormat>,
    /// `unorm` or `snorm`, on a texture or its texel.
    pub texel_encoding: Option<Encoding>,

    /// The byte offset that `packoffset` or `[vk::offset]` asks for.
    pub offset: Option<u32>,
    /// Overrides the enclosing order for all matrices within.
    pub matrix_order: Option<MatrixOrder>,
    /// The enum that the integers within were declared as.
    pub enumeration: Option<EnumId>,
    /// On a field: its default, if that is a constant and the reflection lists constants.
    pub default: Option<ConstId>,
    /// On an enum: `[Flags]`.
    pub is_flags: bool,
    /// On a struct: it is the tag and the payload of an interface-typed value.
    pub is_existential: bool,
    /// On a struct: it is a value with its derivative.
    pub is_differential_pair: bool,
    /// On a struct: `[raypayload]`.
    pub is_ray_payload: bool,
    /// On a field of one.
    pub payload_access: Option<PayloadAccess>,
    /// On a struct: its name in the source, without generic arguments. The contents of a `cbuffer` have none.
    pub declared_name: Option<Symbol>,
    /// On a struct: it is a tuple or an `Optional`, so the names of its fields are made up.
    pub is_tuple: bool,
    /// On a field: the bit fields that share this word, each with its offset and width.
    pub bit_fields: Vec<(Symbol, u32, u32)>,
    /// On a field: it is there only because no target has a struct with none.
    pub is_filler: bool,
    /// On a buffer: the compiler made it, for the plain data of parameters that are in none.
    pub gathers_loose_data: bool,
    /// On a resource: it was taken out of a parameter block, whose layout other shaders may share.
    pub was_in_block: bool,

    /// On a parameter: `uniform`.
    pub is_uniform: bool,
    /// On a parameter: `constexpr`, which only inlining can honour.
    pub is_constexpr: bool,
    /// Where `precise` is written: on this declaration or, for a function, on one of its locals.
    pub precise: Option<Span>,

    pub calls: CallHints,
    /// On a function: the GLSL extensions or WGSL `enable`s that the user's spellings in it need.
    pub extensions: Vec<Symbol>,
    /// On a function or a struct, in WGSL: the path of the WESL declaration that stands for it.
    pub wesl_import: Option<WeslPath>,
    pub stage: StageSettings,
    /// On a fragment shader: the positions, among its varyings, of those that a mesh shader writes per primitive.
    pub per_primitive_inputs: Vec<u32>,

    pub rust: RustOptions,
    /// They change nothing in the code, and are only reflected.
    pub user_attributes: Vec<UserAttribute>,
    pub doc: Option<String>,
}

/// What an input or an output of a stage says of itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct VaryingQualifiers {
    /// `[vk::location]`
    pub location: Option<u32>,
    /// `[vk::index]`: which source of dual-source blending it is.
    pub blend_index: Option<u32>,
    pub interpolation: Option<Interpolation>,
    pub sampling: Option<Sampling>,
    pub primitive: Option<InputPrimitive>,
    /// `vertices`, `indices` or `primitives`, on an array.
    pub mesh_output: Option<MeshOutputKind>,
    /// `payload`: what a task shader gives a mesh shader.
    pub is_payload: bool,
    /// It was a global `in` or `out` variable, and has become a parameter of every entry point.
    pub was_global: bool,
    /// In HLSL: each register holds a row of its matrix, whatever the module's order.
    pub is_by_rows: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct MemoryQualifiers {
    pub coherent: bool,
    pub volatile: bool,
    pub restrict: bool,
    pub read_only: bool,
    pub write_only: bool,
}

/// `: read(…) : write(…)`, with a flag for each of the [`Self::PARTIES`].
#[derive(Clone, Copy, Debug, Default)]
pub struct PayloadAccess {
    pub reads: [bool; 4],
    pub writes: [bool; 4],
}

impl PayloadAccess {
    pub const PARTIES: [&str; 4] = ["caller", "anyhit", "closesthit", "miss"];
    pub const ALL: Self = Self { reads: [true; 4], writes: [true; 4] };
}

/// How a function would have its calls treated.
#[derive(Clone, Copy, Debug, Default)]
pub struct CallHints {
    pub force_inline: bool,
    pub no_inline: bool,
    /// It is marked as having a derivative of either kind.
    pub is_differentiable: bool,
    /// A backward derivative should keep its intermediate values.
    pub prefer_checkpoint: bool,
    /// A backward derivative should work them out again.
    pub prefer_recompute: bool,
}

/// The attributes of an entry point.
#[derive(Clone, Copy, Debug, Default)]
pub struct StageSettings {
    /// `[numthreads]`, and where it is written.
    pub threads: Option<([GroupSide; 3], Span)>,
    pub derivative_group: Option<DerivativeGroup>,
    /// `[WaveSize]`: the least, and perhaps the greatest and the preferred.
    pub wave_size: [Option<u32>; 3],
    pub maximally_reconverges: bool,
    pub quad_derivatives: bool,
    pub requires_full_quads: bool,
    pub has_64_bit_indexing: bool,
    pub early_depth_stencil: bool,
    pub max_vertex_count: Option<u32>,
    /// `[instance]`: how often a geometry shader runs for each primitive.
    pub instances: Option<u32>,
    pub domain: Option<Domain>,
    pub partitioning: Option<Partitioning>,
    pub output_topology: Option<OutputTopology>,
    pub output_control_points: Option<u32>,
    pub patch_constant_function: Option<FuncId>,
    pub max_tessellation_factor: Option<f32>,
}

impl Annotations {
    /// `[numthreads]`, or one thread if there is none.
    pub fn workgroup_size(&self) -> [GroupSide; 3] {
        self.stage.threads.map_or([GroupSide::Fixed(1); 3], |(size, _)| size)
    }
}

/// The threads along one side of a workgroup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupSide {
    Fixed(u32),
    /// Depends on a specialization constant.
    Specialized(ConstId),
}

impl GroupSide {
    pub fn fixed(self) -> Option<u32> {
        match self {
            GroupSide::Fixed(threads) => Some(threads),
            GroupSide::Specialized(_) => None,
        }
    }
}

/// Which four threads of a workgroup take derivatives together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DerivativeGroup {
    Quad,
    Linear,
}

/// The `[rust::…]` attributes, which shape the generated glue and nothing else.
#[derive(Clone, Copy, Debug, Default)]
pub struct RustOptions {
    pub per_instance: bool,
    /// The name of a packed vertex format, which the generator checks against the field's type.
    pub vertex_format: Option<Symbol>,
    pub dynamic_offset: bool,
    pub unfilterable: bool,
    /// The descriptors of an unbounded array or, on an entry point, of each heap.
    pub count: Option<u32>,
    /// A bit for each stage that a binding is shown to whether it uses it or not, in the order of `Stage`.
    pub visibility: u16,
}

impl RustOptions {
    /// A field has the options of the variable that holds it, unless it has its own.
    #[must_use]
    pub fn within(self, outer: RustOptions) -> RustOptions {
        RustOptions {
            per_instance: self.per_instance || outer.per_instance,
            vertex_format: self.vertex_format.or(outer.vertex_format),
            dynamic_offset: self.dynamic_offset || outer.dynamic_offset,
            unfilterable: self.unfilterable || outer.unfilterable,
            count: self.count.or(outer.count),
            visibility: if self.visibility == 0 { outer.visibility } else { self.visibility },
        }
    }
}

/// `TEXCOORD3` is the name `TEXCOORD` and the index 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Semantic {
    pub name: Symbol,
    pub index: u32,
    pub span: Span,
}

impl Semantic {
    /// In HLSL, a varying that was given none has this one, with its location as the index.
    pub const FOR_LOCATIONS: &str = "LOCATION";
}

impl Semantic {
    /// Whether it starts with `SV_`, in any case.
    pub fn is_reserved(self) -> bool {
        matches!(self.name.as_str().as_bytes(), [b'S' | b's', b'V' | b'v', b'_', ..])
    }

    pub fn is_target(self) -> bool {
        self.name.as_str().eq_ignore_ascii_case("SV_Target")
    }

    pub fn system_value(self) -> Option<SystemValue> {
        if self.is_reserved() { SystemValue::from_semantic(self.name.as_str()) } else { None }
    }
}

/// `register(t3, space1)`; `class` is lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    pub class: Option<char>,
    pub index: u32,
    pub space: Option<u32>,
    pub span: Span,
}

/// A use of an attribute that the user's code declares with `[__AttributeUsage]`.
#[derive(Clone, Debug)]
pub struct UserAttribute {
    pub name: Symbol,
    pub args: Vec<UserArgument>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UserArgument {
    Int(i64),
    Float(f64),
    Text(Symbol),
    /// A vector, a struct, or what depends on a specialization constant.
    Other,
}

#[test]
fn writing_annotations_changes_neither_a_copy_nor_the_defaults() {
    let first = Annotations(Some(Arc::new(AnnotationValues { offset: Some(4), ..AnnotationValues::default() })));
    let mut second = first.clone();
    second.offset = Some(8);
    let mut third = Annotations::default();
    third.offset.replace(12);
    assert_eq!(
        [first.offset, second.offset, third.offset, Annotations::default().offset],
        [Some(4), Some(8), Some(12), None]
    );
}
