//! The items of one shader, and the parts of its block's struct that no other variant has a say in.

use slang_base::lists::*;
use slang_compiler::reflect::{Reflection, SampleType, Scalar, StorageAccess, StructId, Type, WorkgroupSide};

use super::interface::{Descriptor, Interface, Member};
use super::program::{self, Program};
use super::stages::FIRST_OWN_ATTRIBUTE;
use super::types::{FieldLines, REFLECT};
use super::varyings::{Numbers, Own, Wiring};
use super::{Role, bytes};
use crate::emit::types::plain::{described, field_names};
use crate::emit::{Generator, put, reload};
use crate::items::{Key, Placeholder};
use crate::model::{BevyBlock, Linkage};
use crate::names::{Scope, pascal_case, snake_case, string_literal, upper_case};

/// The name of the item that holds a shader's code.
pub const PROGRAM: &str = "PROGRAM";

impl Generator<'_> {
    pub(in crate::emit) fn bevy_shader(&mut self) -> Linkage {
        let shader = self.shader;
        let reflection = shader.reflection();
        self.bevy_constants(reflection);
        if reflection.entry_points.is_empty() {
            return Linkage::default();
        }
        match program::check(reflection) {
            Ok((interface, wiring)) => {
                let program = Program::link(shader, &interface, &wiring);
                let block = self.bevy_block(reflection, &interface, &wiring, &program);
                self.program_item(program);
                Linkage { bevy: Some(block), ..Linkage::default() }
            }
            Err(refusal) => {
                self.diagnostics.push(refusal.report(shader));
                Linkage::default()
            }
        }
    }

    fn program_item(&mut self, Program { wesl, wesl_files, facts, .. }: Program) {
        // Text that was given to the build has no file to edit.
        let source = match self.shader.inputs().files.iter().any(|file| self.config.is_in_memory(&file.path)) {
            true => String::new(),
            false => {
                let (options, request) =
                    (reload::option_settings(&self.config.options), reload::request_expression(&self.task.request));
                format!(
                    "
    use ::slang_bevy::generated::slang_compiler::{{self, RegisterClass::*, RegisterShift, Stage::*, reflect::Slot}};
    let mut options = slang_compiler::Options::default();
{options}    let request = {request};
    ::slang_bevy::generated::Source {{ request, options, facts: &{facts:#?} }}
"
                )
            }
        };
        let key = self.define_own(PROGRAM, |_, key| {
            format!(
                "#[doc(hidden)]
pub const {key}: ::slang_bevy::generated::Program = ::slang_bevy::generated::Program {{
    wesl: {},
    wesl_files: &{wesl_files:?},
    source: ::slang_bevy::__source! {{{source}}},
}};",
                Placeholder::Literal
            )
        });
        self.item(key).literal = string_literal(&wesl);
    }

    fn bevy_block(
        &mut self,
        reflection: &Reflection,
        interface: &Interface,
        wiring: &Wiring,
        program: &Program,
    ) -> BevyBlock {
        let (role, definition) = (interface.role, &reflection[interface.contents]);
        let mut lines = self.field_lines(reflection, &definition.fields, role.draws_meshes());
        let mut scope = Scope::default();
        field_names(&definition.fields).iter().for_each(|name| _ = scope.claim(name));
        let constants = self.constant_fields(reflection, &mut scope, &mut lines);
        let settings = setting_fields(role, &mut scope, &mut lines);

        // Variants with the same fields and facts share one struct. Bevy gives a post-process no way to choose.
        let alone = self.task.variant.as_ref().filter(|_| role == Role::FullscreenMaterial).map(|it| &it.name);
        let FieldLines { declared, defaults } = lines;
        let key = Key::of(&format!("{:?} {alone:?} {declared} {defaults} {:?}", self.task.home, program.facts));
        let derives = match role {
            Role::Compute => "Clone",
            Role::FullscreenMaterial => "Clone, Copy, ::bevy::ecs::component::Component",
            _ => "Clone, ::bevy::asset::Asset",
        };
        let about = described("", definition.doc.as_deref(), &definition.name);

        let (mut members, mut resources) = (String::new(), String::new());
        for member in &interface.members {
            let (name, ty) = (member.path.join("."), binding_type(member.descriptor));
            put!(members, "            Member {{ name: {name:?}, binding: {}, ty: {ty} }},", member.binding);
            put!(resources, "            {},", resource(reflection, interface.contents, member));
        }
        let mut own_items = kernels(reflection);
        let attributes: String =
            wiring.attributes.iter().enumerate().mapped(|it| attribute(it, &mut own_items)).concat();
        let ids = reflection.specialization_constants.iter().mapped(|it| it.id.to_string());
        let methods = format!(
            "    type Constants = [u64; {count}];

    const LAYOUT: ::slang_bevy::generated::Layout = {{
        use ::bevy::render::render_resource::*;
        use ::slang_bevy::generated::{{Layout, Member, Role}};
        let members = &[
{members}        ];
        Layout {{
            role: Role::{role:?},
            size: {size},
            members,
            constants: &{ids:?},
            attributes: &[{attributes}],
            has_vertex_shader: {has_vertex},
            has_fragment_shader: {has_fragment},
        }}
    }};

    fn write(&self, bytes: &mut [u8]) {{
{writes}    }}

    fn resources(&self) -> ::std::vec::Vec<::slang_bevy::generated::Resource<'_>> {{
        use ::slang_bevy::generated::Resource;
        ::std::vec![
{resources}        ]
    }}

    fn constants(&self) -> Self::Constants {{
        [{constants}]
    }}
",
            count = ids.len(),
            size = interface.size.max(1).next_multiple_of(16),
            has_vertex = wiring.vertex.is_some(),
            has_fragment = wiring.fragment.is_some(),
            writes = bytes::writes(reflection, interface.contents),
        );
        BevyBlock {
            key,
            name: pascal_case(&definition.name),
            head: format!("{about}#[derive({derives}, Debug, PartialEq, {REFLECT})]\n"),
            declared,
            defaults,
            variant_field: scope.claim("variant"),
            methods,
            role: format!("{role:?}{settings}"),
            own_items,
        }
    }

    /// Adds a field for each specialization constant, and gives the bits of their values as wgpu takes them.
    fn constant_fields(&mut self, reflection: &Reflection, scope: &mut Scope, lines: &mut FieldLines) -> String {
        let mut values = Vec::new();
        for constant in &reflection.specialization_constants {
            let name = scope.claim(&snake_case(&constant.name));
            let about = described("    ", constant.doc.as_deref(), &constant.name)
                + "    ///\n    /// It is a specialization constant, so each value has a pipeline of its own.\n";
            let default = constant.default.as_ref().and_then(|it| self.bevy_value(reflection, &constant.ty, false, it));
            let ty = self.bevy_type(reflection, &constant.ty, false);
            lines.add(&about, &name, &ty, default.as_deref().unwrap_or("Default::default()"));
            values.push(format!(
                "({} as f64).to_bits()",
                self.constant_number(reflection, constant, &format!("self.{name}"))
            ));
        }
        values.join(", ")
    }
}

/// Adds what Bevy's own materials have beside their shader's data, and gives the names of those fields.
fn setting_fields(role: Role, scope: &mut Scope, lines: &mut FieldLines) -> String {
    const ALPHA: &str = "    /// What the alpha of the fragment shader's colour does.\n";
    const CULL: &str = "    /// Which faces are not drawn.\n    #[reflect(ignore, clone)]\n";
    const BIAS: &str = "    /// Moves it towards the camera in sorting and in the test of depth.\n";
    let settings: &[_] = match role {
        Role::Material => &[
            (ALPHA, "alpha_mode", "::bevy::material::AlphaMode", "Default::default()"),
            (
                CULL,
                "cull_mode",
                "Option<::bevy::render::render_resource::Face>",
                "Some(::bevy::render::render_resource::Face::Back)",
            ),
            (BIAS, "depth_bias", "f32", "0.0"),
        ],
        Role::Material2d => &[(ALPHA, "alpha_mode", "::bevy::sprite_render::AlphaMode2d", "Default::default()")],
        _ => &[],
    };
    let add = |&(head, name, ty, default): &(&str, &str, &str, &str)| {
        let name = scope.claim(name);
        lines.add(head, &name, ty, default);
        format!(" {name}")
    };
    settings.iter().mapped(add).concat()
}

fn binding_type(descriptor: Descriptor) -> String {
    let buffer = |ty: &str| {
        format!(
            "BindingType::Buffer {{ ty: BufferBindingType::{ty}, has_dynamic_offset: false, min_binding_size: None }}"
        )
    };
    match descriptor {
        Descriptor::Uniform => buffer("Uniform"),
        Descriptor::Storage { is_writable, .. } => buffer(&format!("Storage {{ read_only: {} }}", !is_writable)),
        Descriptor::Texture { dimension, sample_type, is_filtered, is_multisampled } => {
            let sample_type = match sample_type {
                SampleType::Float => format!("Float {{ filterable: {is_filtered} }}"),
                other => format!("{other:?}"),
            };
            format!(
                "BindingType::Texture {{ sample_type: TextureSampleType::{sample_type}, \
                 view_dimension: TextureViewDimension::{dimension}, multisampled: {is_multisampled} }}"
            )
        }
        Descriptor::StorageTexture { dimension, format, access } => {
            let access = match access {
                StorageAccess::Read => "ReadOnly",
                StorageAccess::Write => "WriteOnly",
                StorageAccess::ReadWrite => "ReadWrite",
                StorageAccess::Atomic => "Atomic",
            };
            format!(
                "BindingType::StorageTexture {{ access: StorageTextureAccess::{access}, \
                 format: TextureFormat::{format:?}, view_dimension: TextureViewDimension::{dimension} }}"
            )
        }
        Descriptor::Sampler { compares: true, .. } => "BindingType::Sampler(SamplerBindingType::Comparison)".into(),
        Descriptor::Sampler { filters: true, .. } => "BindingType::Sampler(SamplerBindingType::Filtering)".into(),
        Descriptor::Sampler { .. } => "BindingType::Sampler(SamplerBindingType::NonFiltering)".into(),
    }
}

fn resource(reflection: &Reflection, mut holder: StructId, member: &Member) -> String {
    let mut place = String::from("self");
    for step in member.path {
        let fields = &reflection[holder].fields;
        let Some((field, name)) = fields.iter().zip(field_names(fields)).find(|it| it.0.name == *step) else { break };
        place += &format!(".{name}");
        if let Type::Struct(inner) = field.ty {
            holder = inner;
        }
    }
    match member.descriptor {
        Descriptor::Uniform => "Resource::Data".into(),
        Descriptor::Storage { stride, .. } => format!("Resource::Buffer({place}.handle(), {stride})"),
        Descriptor::Sampler { of_image: false, .. } => format!("Resource::Sampler(&{place})"),
        _ => format!("Resource::Image(&{place})"),
    }
}

/// A constant of the block's type for each compute shader.
fn kernels(reflection: &Reflection) -> String {
    let (mut text, mut scope) = (String::new(), Scope::default());
    for entry in &reflection.entry_points {
        let Some(sides) = entry.workgroup_sides else { continue };
        let side = |side| match side {
            WorkgroupSide::Fixed(threads) => format!("::slang_bevy::generated::Side::Fixed({threads})"),
            _ => {
                let index =
                    reflection.specialization_constants.iter().position(|it| side == WorkgroupSide::Constant(it.id));
                format!("::slang_bevy::generated::Side::Constant({})", index.unwrap_or(0))
            }
        };
        text += &described("    ", entry.doc.as_deref(), &entry.name);
        put!(text, "    pub const {}: ::slang_bevy::Kernel<Self> =", scope.claim(&upper_case(&entry.name)));
        put!(
            text,
            "        ::slang_bevy::Kernel::new({:?}, [{}]);",
            entry.name_in_code,
            sides.map_each(side).join(", ")
        );
    }
    text
}

/// Adds the attribute's constant to `items`, and gives its entry in the layout. Its id follows from its name and its
/// format, so that one mesh serves every material that reads it.
fn attribute((index, attribute): (usize, &Own), items: &mut String) -> String {
    let Numbers(scalar, count) = attribute.numbers;
    let family = match scalar {
        Scalar::I32 => "Sint32",
        Scalar::U32 => "Uint32",
        _ => "Float32",
    };
    let format = if count == 1 { family.into() } else { format!("{family}x{count}") };
    let (name, id) = (&attribute.name, crate::cache::hash(format!("{} {format}", attribute.name).as_bytes()));
    put!(*items, "    /// What a mesh must have for the vertex shader's `{name}`.");
    put!(*items, "    pub const ATTRIBUTE_{name}: ::bevy::mesh::MeshVertexAttribute =");
    put!(
        *items,
        "        ::bevy::mesh::MeshVertexAttribute::new({name:?}, {id}, ::bevy::mesh::VertexFormat::{format});"
    );
    format!("({}, Self::ATTRIBUTE_{name}), ", FIRST_OWN_ATTRIBUTE + index)
}
