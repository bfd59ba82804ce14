//! A shader's one parameter block, as a Bevy bind group.

use slang_base::lists::*;
use slang_compiler::Stage;
use slang_compiler::reflect::{
    Access, Attribute, Binding, BufferKind, EntryPoint, ImageFormat, Parameter, Place, Reflection, ResourceKind,
    SampleType, Scalar, Shape, StorageAccess, StructId, Texture, Type, WorkgroupSide,
};

use super::{Checked, refusal};
use crate::model::holds;

/// What a shader is to Bevy. All but the last are named as the trait, and as the attribute that asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "public only through `internal`")]
pub enum Role {
    Material,
    MaterialExtension,
    Material2d,
    FullscreenMaterial,
    Compute,
}

impl Role {
    const MATERIALS: [Self; 4] = [Self::Material, Self::MaterialExtension, Self::Material2d, Self::FullscreenMaterial];

    pub(super) fn is_3d(self) -> bool {
        matches!(self, Self::Material | Self::MaterialExtension)
    }

    pub(super) fn draws_meshes(self) -> bool {
        self.is_3d() || self == Self::Material2d
    }

    /// Those before it are `StandardMaterial`'s, or the screen's.
    pub(super) fn first_binding(self) -> u32 {
        match self {
            Self::MaterialExtension => 100,
            Self::FullscreenMaterial => 2,
            Self::Material | Self::Material2d | Self::Compute => 0,
        }
    }
}

pub struct Interface<'a> {
    pub role: Role,
    pub block: &'a Parameter,
    pub contents: StructId,
    /// The bytes of its plain data.
    pub size: u32,
    pub members: Vec<Member<'a>>,
}

pub struct Member<'a> {
    pub binding: u32,
    /// The fields that lead to it from the block. There are none to the plain data.
    pub path: &'a [String],
    pub descriptor: Descriptor,
}

/// It follows from the declarations as far as it can, so that an edited shader may start to use what it has declared.
#[derive(Clone, Copy, Debug)]
pub enum Descriptor {
    Uniform,
    Storage {
        is_writable: bool,
        stride: u32,
    },
    Texture {
        dimension: &'static str,
        sample_type: SampleType,
        is_filtered: bool,
        is_multisampled: bool,
    },
    StorageTexture {
        dimension: &'static str,
        format: ImageFormat,
        access: StorageAccess,
    },
    /// `of_image` for that of a combined texture.
    Sampler {
        compares: bool,
        filters: bool,
        of_image: bool,
    },
}

pub fn is_color(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| attribute.name == "Color")
}

pub fn holds_resource(reflection: &Reflection, ty: &Type) -> bool {
    holds(reflection, ty, &|part| matches!(part, Type::Texture(_) | Type::Sampler { .. } | Type::Buffer { .. }))
}

impl<'a> Interface<'a> {
    /// The shader has entry points.
    pub(super) fn of(reflection: &'a Reflection) -> Checked<Self> {
        let (block, contents, size) = only_block(reflection)?;
        let role = role_of(reflection, block)?;
        check_fields(reflection, contents)?;
        for entry in &reflection.entry_points {
            check_entry_point(reflection, entry, role)?;
        }
        if let Some(constant) = reflection.specialization_constants.iter().find(|it| !is_data(reflection, &it.ty)) {
            return Err(refusal(block.place, format!("the constant `{}` must have 32 bits", constant.name)));
        }
        if role == Role::FullscreenMaterial {
            check_fullscreen(reflection, block, contents)?;
        }
        let mut members = Vec::new();
        for binding in &reflection.bindings {
            add_members(reflection, binding, role, &mut members)?;
        }
        Ok(Self { role, block, contents, size, members })
    }
}

fn only_block(reflection: &Reflection) -> Checked<(&Parameter, StructId, u32)> {
    let is_block = |it: &&Parameter| matches!(it.ty, Type::Buffer { kind: BufferKind::ParameterBlock, .. });
    let of_entry_points = reflection.entry_points.iter().flat_map(|entry| &entry.parameters);
    let block = reflection.parameters.iter().find(is_block);
    let all = reflection.parameters.iter().chain(of_entry_points);
    if let Some(other) = all.find(|&it| !block.is_some_and(|block| std::ptr::eq(block, it))) {
        let help = block.map_or("declare a struct, and a global `ParameterBlock` of it".into(), |block| {
            format!("make it a field of `{}`", block.name)
        });
        let message = format!("in Bevy all parameters are in one global `ParameterBlock`, and `{}` is not", other.name);
        return Err(refusal(other.place, message).with_help(help));
    }
    let block = block.ok_or_else(|| {
        refusal(reflection.entry_points[0].place, "in Bevy a shader needs a `ParameterBlock`, whose struct is its type")
            .with_help("write `struct Name {}` and `[Material] ParameterBlock<Name> material;`")
    })?;
    match block.ty {
        Type::Buffer { ref element, size, .. } if let Type::Struct(id) = **element => Ok((block, id, size)),
        _ => Err(refusal(block.place, "in Bevy a `ParameterBlock` must hold a struct")),
    }
}

fn role_of(reflection: &Reflection, block: &Parameter) -> Checked<Role> {
    let is_asked = |role: &Role| block.attributes.iter().any(|attribute| attribute.name == format!("{role:?}"));
    match Role::MATERIALS.into_iter().filtered(is_asked)[..] {
        [role] => Ok(role),
        [] if reflection.entry_points.iter().all(|entry| entry.stage == Stage::Compute) => Ok(Role::Compute),
        _ => Err(refusal(block.place, format!("`{}` must be marked as one kind of material", block.name)).with_help(
            "after `import bevy;`, write `[Material]`, `[MaterialExtension]`, `[Material2d]` or \
             `[FullscreenMaterial]` before it",
        )),
    }
}

fn check_entry_point(reflection: &Reflection, entry: &EntryPoint, role: Role) -> Checked<()> {
    let stage = entry.stage.name();
    let fits = match entry.stage {
        Stage::Compute => role == Role::Compute,
        Stage::Fragment => true,
        Stage::Vertex => role.draws_meshes(),
        _ => false,
    };
    if !fits {
        return Err(refusal(entry.place, format!("a `{role:?}` has no {stage} shader")));
    }
    let first = reflection.entry_points.iter().find(|other| other.stage == entry.stage).unwrap_or(entry);
    if role != Role::Compute && !std::ptr::eq(first, entry) {
        let message = format!("a material has one {stage} shader, and `{}` is one already", first.name);
        return Err(refusal(entry.place, message));
    }
    if entry.workgroup_sides.is_some_and(|sides| sides.contains(&WorkgroupSide::Computed)) {
        let message = "in Bevy each side of a workgroup is a number, or one specialization constant";
        return Err(refusal(entry.place, message));
    }
    Ok(())
}

fn check_fullscreen(reflection: &Reflection, block: &Parameter, contents: StructId) -> Checked<()> {
    if let Some(field) = reflection[contents].fields.iter().find(|field| holds_resource(reflection, &field.ty)) {
        return Err(refusal(
            field.place,
            "Bevy binds nothing for a `FullscreenMaterial` but plain data and the screen",
        ));
    }
    match reflection.specialization_constants.first() {
        Some(constant) => Err(refusal(block.place, "Bevy sets no specialization constants for a `FullscreenMaterial`")
            .with_help(format!("make `{}` a field of `{}`", constant.name, block.name))),
        None => Ok(()),
    }
}

/// Whether Bevy has a type for it, or for all that it holds.
pub fn is_data(reflection: &Reflection, ty: &Type) -> bool {
    let is_word = |scalar: Scalar| matches!(scalar, Scalar::Bool | Scalar::I32 | Scalar::U32 | Scalar::F32);
    match *ty {
        Type::Scalar(scalar) | Type::Atomic(scalar) | Type::Vector { scalar, .. } | Type::Matrix { scalar, .. } => {
            is_word(scalar)
        }
        Type::Enum(id) => matches!(reflection[id].scalar, Scalar::I32 | Scalar::U32),
        Type::Array { ref element, length: Some(_), .. } => is_data(reflection, element),
        Type::Struct(id) => reflection[id].fields.iter().all(|field| is_data(reflection, &field.ty)),
        _ => false,
    }
}

fn check_fields(reflection: &Reflection, id: StructId) -> Checked<()> {
    for field in &reflection[id].fields {
        let mut innermost = &field.ty;
        while let Type::Array { element, .. } = innermost {
            innermost = element;
        }
        if is_color(&field.attributes) && !matches!(innermost, Type::Vector { scalar: Scalar::F32, count: 3 | 4 }) {
            return Err(refusal(field.place, "a `[Color]` is a `float3` or a `float4`"));
        }
        check_type(reflection, &field.ty, field.place)?;
    }
    Ok(())
}

fn check_type(reflection: &Reflection, ty: &Type, place: Place) -> Checked<()> {
    let refuse = |message: &str, help: &str| Err(refusal(place, message).with_help(help));
    match ty {
        Type::Struct(id) => check_fields(reflection, *id),
        Type::Array { element, .. } if holds_resource(reflection, element) => refuse(
            "in Bevy an array cannot hold textures, samplers or buffers",
            "use a `Sampler2DArray`, or a field for each",
        ),
        Type::Array { element, length: Some(_), .. } => check_type(reflection, element, place),
        Type::Buffer { kind: BufferKind::Structured | BufferKind::ByteAddress, element, .. } => match **element {
            Type::Struct(_) | Type::Scalar(_) | Type::Atomic(_) | Type::Vector { .. } => {
                check_type(reflection, element, place)
            }
            Type::Matrix { scalar: Scalar::F32, rows, columns, .. } if rows == columns => Ok(()),
            _ => refuse("in Bevy a buffer holds structs, numbers, vectors or square matrices", "put it in a struct"),
        },
        Type::Buffer { .. } => refuse(
            "in Bevy the buffers within a block are structured buffers and byte-address buffers",
            "a plain struct needs no buffer of its own; to append, keep a count in a `RWStructuredBuffer<Atomic<uint>>`",
        ),
        Type::Texture(Texture { shape: Shape::D1 | Shape::D2 | Shape::D3 | Shape::Cube, .. })
        | Type::Sampler { .. } => Ok(()),
        _ if is_data(reflection, ty) => Ok(()),
        _ => refuse(
            &format!("Bevy has no type for `{}`", reflection.type_name(ty)),
            "a block holds 32-bit numbers, textures, samplers and buffers",
        ),
    }
}

fn dimension(texture: Texture) -> &'static str {
    match (texture.shape, texture.is_array) {
        (Shape::D1, _) => "D1",
        (Shape::D3, _) => "D3",
        (Shape::Cube, false) => "Cube",
        (Shape::Cube, true) => "CubeArray",
        (_, false) => "D2",
        (_, true) => "D2Array",
    }
}

fn add_members<'a>(
    reflection: &Reflection,
    binding: &'a Binding,
    role: Role,
    members: &mut Vec<Member<'a>>,
) -> Checked<()> {
    let Some(slot) = binding.slot.filter(|slot| slot.space == 0 && binding.heap.is_none()) else {
        return Err(refusal(binding.place, "Bevy chooses where a block is bound").with_help("remove the binding"));
    };
    let uses = || reflection.entry_points.iter().flat_map(|entry| entry.resources.iter().map(move |it| (entry, it)));
    let in_code = |slot| uses().find(|(_, it)| Some(it.resource.slot) == slot).map(|(_, it)| it.resource.kind);
    let mut add = |index: u32, descriptor| {
        members.push(Member { binding: role.first_binding() + index, path: &binding.path[1..], descriptor });
    };
    let filters = !binding.rust.unfilterable;
    let is_writable = match binding.ty {
        Type::Buffer { access, .. } | Type::Texture(Texture { access, .. }) => access != Access::Read,
        _ => false,
    };
    if is_writable
        && let Some((entry, _)) = uses().find(|(by, it)| by.stage == Stage::Vertex && it.resource.slot == slot)
    {
        return Err(refusal(entry.place, format!("a vertex shader cannot use `{}`, which is writable", binding.name)));
    }
    match binding.ty {
        Type::Buffer { kind: BufferKind::ParameterBlock, .. } => add(slot.index, Descriptor::Uniform),
        Type::Buffer { size, .. } => add(slot.index, Descriptor::Storage { is_writable, stride: size }),
        Type::Sampler { comparison } => {
            add(slot.index, Descriptor::Sampler { compares: comparison, filters, of_image: false });
        }
        // One that nothing uses has no format, and so no binding.
        Type::Texture(texture) if is_writable => {
            if let Some(ResourceKind::StorageTexture { format: Some(format), access, .. }) = in_code(Some(slot)) {
                add(slot.index, Descriptor::StorageTexture { dimension: dimension(texture), format, access });
            }
        }
        Type::Texture(texture) => {
            let sample_type = match in_code(Some(slot)) {
                Some(ResourceKind::SampledTexture { sample_type, .. }) => sample_type,
                _ if texture.is_depth => SampleType::Depth,
                _ if texture.scalar.is_float() => SampleType::Float,
                _ if texture.scalar.is_signed() => SampleType::Sint,
                _ => SampleType::Uint,
            };
            let is_filtering =
                |it: &Binding| matches!(it.ty, Type::Sampler { comparison: false }) && !it.rust.unfilterable;
            let is_filtered = filters
                && sample_type == SampleType::Float
                && !texture.is_multisampled
                && (texture.is_combined || reflection.bindings.iter().any(is_filtering));
            let (dimension, is_multisampled) = (dimension(texture), texture.is_multisampled);
            add(slot.index, Descriptor::Texture { dimension, sample_type, is_filtered, is_multisampled });
            if let Some(second) = binding.second_slot {
                let compares = in_code(Some(second)) == Some(ResourceKind::Sampler { comparison: true });
                add(second.index, Descriptor::Sampler { compares, filters: is_filtered, of_image: true });
            }
        }
        _ => {}
    }
    Ok(())
}
