//! The glue for objc2-metal. Metal binds each stage apart, so each entry point has its own.

use slang_compiler::Stage;
use slang_compiler::reflect::{Binding, BufferKind, Count, MetalVersion, Reflection, Scalar, Type};

use super::entry_points::Entry;
use super::types::specialization::specialization_fields;
use super::{Generator, put};
use crate::items::Key;
use crate::model::{Contents, Family, Format, VertexBuffer, resources};
use crate::names::{Scope, doc};

const ON_APPLE: &str = "#[cfg(target_vendor = \"apple\")]";

/// Vertex buffers share one table with all others, and are numbered down from its end.
const LAST_BUFFER: usize = 30;

impl Generator<'_> {
    pub(super) fn metal_library(&mut self, code: Key, MetalVersion { major, minor }: MetalVersion) {
        let version = self.define_own("METAL_VERSION", |_, key| {
            let about = "/// The least version of the Metal Shading Language that has all that the code uses.";
            format!("{about}\npub const {key}: [u8; 2] = [{major}, {minor}];")
        });
        if self.config.objc2_metal {
            self.define_own("metal_library", |_, key| {
                format!(
                    "/// Compiles the code.
///
/// # Errors
///
/// If the system's Metal is too old for it.
{ON_APPLE}
pub fn {key}(device: &support::metal::Device) -> support::metal::Made<support::metal::Library> {{
    support::metal::library(device, {code}, {version})
}}"
                )
            });
        }
    }

    /// `first` is the reflection from which the struct of `constants` was made.
    pub(super) fn add_metal_glue(
        &mut self,
        reflection: &Reflection,
        first: &Reflection,
        constants: Option<Key>,
        entry: &mut Entry,
    ) {
        let own = &reflection.entry_points[entry.index];
        let mut values = String::new();
        for (constant, field) in specialization_fields(first) {
            let scalar = match constant.ty {
                Type::Enum(id) => first[id].scalar,
                Type::Scalar(scalar) => scalar,
                _ => continue,
            };
            let plain = format!("constants.{field}");
            let value = match scalar {
                Scalar::Bool => format!("u8::from({plain})"),
                _ => self.constant_bytes(first, constant, &plain).0,
            };
            if reflection.specialization_constants.iter().any(|it| it.id == constant.id && it.is_declared) {
                put!(
                    values,
                    "        ({}, objc2_metal::MTLDataType::{}, support::as_bytes(&({value}))),",
                    constant.id,
                    data_type(scalar)
                );
            }
        }
        let parameter = constants.map_or(String::new(), |key| format!(", constants: &{key}"));
        put!(
            entry.text,
            "
/// Finds it in the shader's library.
///
/// # Errors
///
/// If the library is another shader's.
{ON_APPLE}
#[allow(unused_variables, unused_parens)]
pub fn metal_function(library: &support::metal::Library{parameter}) -> support::metal::Made<support::metal::Function> {{
    support::metal::function(library, {:?}, &[
{values}    ])
}}",
            own.name_in_code
        );
        self.add_metal_bindings(reflection, entry);
    }

    fn add_metal_bindings(&mut self, reflection: &Reflection, entry: &mut Entry) {
        let own = &reflection.entry_points[entry.index];
        let (mut fields, mut calls, mut names) = (String::new(), String::new(), Scope::default());
        for (index, binding) in reflection.bindings.iter().enumerate() {
            let is_used = own.resources.iter().any(|used| reflection.binding_of(used) == Some(index));
            let Some(slot) = binding.slot.filter(|_| is_used) else { continue };
            if own.stage == Stage::Vertex
                && slot.index as usize + entry.vertex_buffer_count > LAST_BUFFER
                && matches!(binding.ty, Type::Buffer { .. })
            {
                self.error(binding.place, "Metal has no index left for this beside the vertex buffers");
            }
            let name = names.claim(&resources::name_of(reflection, binding, 0));
            let second = match binding.ty {
                Type::Texture(_) => ("sampler", "&'a support::metal::Sampler"),
                _ => ("counter", "support::metal::Slice<'a, u32>"),
            };
            let second =
                binding.second_slot.map(|slot| (names.claim(&format!("{name}_{}", second.0)), second.1.into(), slot));
            let element = self.metal_argument(reflection, binding);
            for (name, element, slot) in [(name, element, slot)].into_iter().chain(second) {
                let ty = match binding.count {
                    Count::One => element,
                    Count::Array(count) => format!("[{element}; {count}]"),
                    Count::Unbounded => "&'a support::metal::Arguments<[u64]>".into(),
                };
                fields += &doc("    ", &binding.doc.clone().unwrap_or_else(|| format!("For `{}`.", binding.name)));
                put!(fields, "    pub {name}: {ty},");
                put!(calls, "        support::metal::Argument::bind(&self.{name}, &mut binder, {});", slot.index);
            }
        }
        self.finish_pointees(reflection);
        if fields.is_empty() {
            return;
        }
        let (encoder, stage) = match own.stage {
            Stage::Compute => ("ComputeEncoder", "Compute"),
            Stage::Vertex => ("RenderEncoder", "Vertex"),
            Stage::Task => ("RenderEncoder", "Object"),
            Stage::Mesh => ("RenderEncoder", "Mesh"),
            _ => ("RenderEncoder", "Fragment"),
        };
        if let Some(slot) = reflection.buffer_lengths {
            put!(calls, "        binder.bind_lengths({});", slot.index);
        }
        put!(
            entry.text,
            "
/// All that it uses on Metal.
{ON_APPLE}
#[derive(Clone, Copy)]
pub struct MetalBindings<'a> {{
{fields}}}

{ON_APPLE}
impl MetalBindings<'_> {{
    /// Binds each to this stage, and makes resident all that the argument buffers hold.
    pub fn bind(&self, encoder: &support::metal::{encoder}) {{
        let mut binder = support::metal::Binder::new(support::metal::Stage::{stage}(encoder));
{calls}    }}
}}"
        );
    }

    /// The type that is bound for one resource.
    fn metal_argument(&mut self, reflection: &Reflection, binding: &Binding) -> String {
        let (kind, contents) = match (&binding.ty, Contents::of(&binding.ty)) {
            (&Type::Buffer { kind, .. }, Some(contents)) => (kind, contents),
            (Type::Texture(_), _) => return "&'a support::metal::Texture".into(),
            (Type::Sampler { .. }, _) => return "&'a support::metal::Sampler".into(),
            _ => return "&'a support::metal::AccelerationStructure".into(),
        };
        let mirror = self.buffer_mirror(reflection, contents).filter(|_| contents.tail(reflection).is_none());
        let mirror = mirror.map_or("u8".into(), |mirror| mirror.name);
        match kind {
            _ if contents.usage == crate::model::Use::Arguments => format!("&'a support::metal::Arguments<{mirror}>"),
            _ if kind.is_constant() || kind == BufferKind::ShaderRecord => {
                format!("support::metal::Uniform<'a, {mirror}>")
            }
            _ => format!("support::metal::Slice<'a, {mirror}>"),
        }
    }
}

/// The name of a scalar in `MTLDataType` and in `MTLVertexFormat`.
fn data_type(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "Bool",
        Scalar::I8 => "Char",
        Scalar::U8 => "UChar",
        Scalar::I16 => "Short",
        Scalar::U16 => "UShort",
        Scalar::I32 => "Int",
        Scalar::U32 => "UInt",
        Scalar::I64 => "Long",
        Scalar::U64 => "ULong",
        Scalar::F16 => "Half",
        Scalar::F32 | Scalar::F64 => "Float",
    }
}

fn vertex_format(Format { family, bits, count }: Format) -> String {
    let [narrow, middle, wide] = match family {
        Family::Float => [Scalar::F16, Scalar::F16, Scalar::F32],
        Family::Uint | Family::Unorm => [Scalar::U8, Scalar::U16, Scalar::U32],
        Family::Sint | Family::Snorm => [Scalar::I8, Scalar::I16, Scalar::I32],
    };
    let scalar = data_type(match bits {
        8 => narrow,
        16 => middle,
        _ => wide,
    });
    let count = if count == 1 { String::new() } else { count.to_string() };
    format!("{scalar}{count}{}", if matches!(family, Family::Unorm | Family::Snorm) { "Normalized" } else { "" })
}

pub fn vertex_descriptor(buffers: &[VertexBuffer]) -> String {
    let (mut layouts, mut parameters, mut calls) = (String::new(), String::new(), String::new());
    for (VertexBuffer { name, mirror, is_per_instance, layout, .. }, index) in
        buffers.iter().zip((0..=LAST_BUFFER).rev())
    {
        put!(layouts, "        ({index}, {}, {is_per_instance}, &[", layout.stride);
        for attribute in &layout.attributes {
            let format = vertex_format(attribute.format);
            put!(
                layouts,
                "            ({}, {}, objc2_metal::MTLVertexFormat::{format}),",
                attribute.location,
                attribute.offset
            );
        }
        put!(layouts, "        ]),");
        parameters += &format!(", {name}: support::metal::Slice<'_, {mirror}>");
        put!(calls, "    support::metal::Argument::bind(&{name}, &mut pass, {index});");
    }
    format!(
        "
/// Metal's description of the vertex buffers.
{ON_APPLE}
pub fn metal_vertex_descriptor() -> objc2::rc::Retained<objc2_metal::MTLVertexDescriptor> {{
    support::metal::vertex_descriptor(&[
{layouts}    ])
}}

/// Binds the vertex buffers where that descriptor has them.
{ON_APPLE}
pub fn set_metal_vertex_buffers(pass: &support::metal::RenderEncoder{parameters}) {{
    let mut pass = support::metal::Binder::new(support::metal::Stage::Vertex(pass));
{calls}}}
"
    )
}
