//! Mirrors: Rust types with exactly the bytes that the device reads, and the conversions to and from plain types.

mod conversion;
mod structs;

pub use conversion::{Conversion, Mirror};
pub use structs::{Form, MirrorField, Outline};

use slang_compiler::internal::base::{Span, sort_by_key};
use slang_compiler::internal::ir::layout::{Layout, MatrixOrder, Rules, default_length, round_up};
use slang_compiler::internal::ir::{BufferKind, Module, Scalar, Type, TypeKind};

use super::plain::{Math, field_names, plain_scalar, stored_scalar};
use crate::emit::Generator;
use crate::items::Key;
use crate::model::Data;
use crate::model::Use;
use crate::names::pascal_case;

fn suffix(module: &Module, usage: Use, rules: Rules) -> String {
    let is_native = matches!(module.layouts.uniform.rules, Rules::D3dConstant | Rules::Metal);
    let target = if is_native && usage != Use::Arguments && !matches!(rules, Rules::Std140 | Rules::Std430) {
        module.target.name()
    } else {
        ""
    };
    format!("{usage:?}{}", if target.is_empty() { String::new() } else { pascal_case(target) })
}

/// A name for a type that is no struct, such as `Float3`.
fn type_name(module: &Module, ty: Type) -> String {
    let scalar = |scalar: Scalar| pascal_case(scalar.name().trim_end_matches("_t"));
    match module.types.kind(ty) {
        TypeKind::Scalar(element) | TypeKind::Atomic(element) => scalar(element),
        TypeKind::Vector(element, count) => format!("{}{count}", scalar(element)),
        TypeKind::Matrix { element, rows, columns } => format!("{}{rows}x{columns}", scalar(element)),
        TypeKind::Array(element, _) => type_name(module, element) + "Array",
        TypeKind::Struct(id) => pascal_case(module.types.structs[id].name.as_str()),
        _ => "Value".into(),
    }
}

impl Generator<'_> {
    /// The mirror of all that a buffer holds, or of one element: a named type, unless no conversion is needed.
    pub fn buffer_mirror(&mut self, module: &Module, data: Data, usage: Use) -> Option<Mirror> {
        let mut size = data.layout.array_stride(module, data.ty);
        if matches!(usage, Use::Uniform | Use::Push) {
            size = round_up(size, 4);
        }
        if matches!(module.types.kind(data.ty), TypeKind::Struct(_)) {
            return self.struct_mirror(module, data, usage, size);
        }
        let mirror = self.mirror(module, data, usage, size)?;
        if mirror.size == size && mirror.pack == Some(Conversion::none()) {
            return Some(mirror);
        }
        let (plain, name) =
            (self.plain(module, data), type_name(module, data.ty) + &suffix(module, usage, data.layout.rules));
        let key = Key::of(&format!(
            "{:?} {name} {} {size} {:?}",
            self.owner_of(Span::NONE),
            mirror.name,
            plain.as_ref().map(|plain| &plain.name)
        ));
        let fields = vec![MirrorField { name: "value".into(), offset: 0, mirror }];
        Some(self.define_mirror(Outline { key, span: Span::NONE, name, plain, form: Form::Wrapper, fields, size }))
    }

    /// The type of an address of a `pointee`.
    pub fn address_of(&mut self, module: &Module, pointee: Type, layout: Layout) -> String {
        let (data, size) = (Data::new(pointee, layout), layout.array_stride(module, pointee));
        let name = match module.types.kind(module.types.innermost(pointee)) {
            _ if size == 0 => None,
            TypeKind::Struct(_) if module.types.innermost(pointee) != pointee => Some(format!("[u8; {size}]")),
            TypeKind::Struct(_) => {
                self.pointees.push((pointee, layout));
                Some(self.mirror_key(module, data, Use::Pointee, size).to_string())
            }
            _ => self.buffer_mirror(module, data, Use::Pointee).map(|mirror| mirror.name),
        };
        format!("support::DeviceAddress<{}>", name.as_deref().unwrap_or("u8"))
    }

    pub fn finish_pointees(&mut self, module: &Module) {
        while let Some((ty, layout)) = self.pointees.pop() {
            self.buffer_mirror(module, Data::new(ty, layout), Use::Pointee);
        }
    }

    pub fn scalar_mirror(&mut self, module: &Module, data: Data, scalar: Scalar) -> Mirror {
        let size = data.layout.extent(module, Type::scalar(scalar)).size;
        let name = if scalar == Scalar::Bool { format!("u{}", size * 8) } else { stored_scalar(scalar) };
        let mirror = Mirror::same(name.clone(), size, size);
        let mirror = match scalar {
            Scalar::Bool => mirror.behind(&format!("{name}::from($)"), "$ != 0"),
            Scalar::F16 => mirror.behind("support::to_half($)", "support::from_half($)"),
            _ => mirror,
        };
        let Some(id) = data.enumeration else { return mirror };
        match self.enumeration(module, id) {
            Some(key) if module.enums[id].annotations.is_flags => mirror.behind("$.to_raw()", &format!("{key}($)")),
            Some(key) => {
                let unpack = format!("support::case($, {key}::from_raw, invalid)");
                Mirror { has_enums: true, ..mirror.behind("$.to_raw()", &unpack) }
            }
            None => mirror,
        }
    }

    /// Lets a mirror of arrays take the vector or matrix type that the user asked for.
    pub fn behind_math_type(&self, mirror: Mirror, scalar: Scalar, length: u32, count: Option<u32>) -> Mirror {
        let vector = format!("[{}; {length}]", plain_scalar(scalar));
        match (self.math_type(scalar, length, count), count) {
            (None, _) => mirror,
            (Some((Math::Glam, name)), None) => mirror.behind("$.to_array()", &format!("{name}::from_array($)")),
            (Some((Math::Glam, name)), Some(_)) => {
                mirror.behind("$.to_cols_array_2d()", &format!("{name}::from_cols_array_2d(&$)"))
            }
            (Some((Math::Mint, name)), _) => {
                let arrays = count.map_or(vector.clone(), |count| format!("[{vector}; {count}]"));
                mirror.behind(&format!("Into::<{arrays}>::into($)"), &format!("{name}::from($)"))
            }
        }
    }

    /// `room` is how many bytes there are before the next field. `None` for a type with no bytes.
    fn mirror(&mut self, module: &Module, data: Data, usage: Use, room: u32) -> Option<Mirror> {
        let layout = data.layout;
        let resource = |name: String, size| Some(Mirror { pack: None, ..Mirror::same(name, size, 8) });
        Some(match module.types.kind(data.ty) {
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => self.scalar_mirror(module, data, scalar),
            TypeKind::Vector(scalar, length) => {
                let vector = self.vector_mirror(module, layout, scalar, length);
                self.behind_math_type(vector, scalar, length, None)
            }
            TypeKind::Matrix { element, rows, columns } => {
                let (count, length) = layout.stored_vectors(rows, columns);
                let is_transposed = usage == Use::Call && layout.order == MatrixOrder::ColumnMajor;
                let stored = if is_transposed { Layout { order: MatrixOrder::RowMajor, ..layout } } else { layout };
                let (stored_count, stored_length) = stored.stored_vectors(rows, columns);
                let mut matrix = self.vector_mirror(module, stored, element, stored_length).array(
                    stored_count,
                    stored.matrix_stride(element, rows, columns),
                    room,
                );
                if is_transposed {
                    matrix = matrix.behind("support::transpose($)", "support::transpose($)");
                }
                self.behind_math_type(matrix, element, length, Some(count))
            }
            TypeKind::Array(element, length) => {
                let (count, stride) = (
                    Some(default_length(module, length)).filter(|&count| count > 0)?,
                    layout.array_stride(module, element),
                );
                let last_room = room.saturating_sub(stride.saturating_mul(count - 1)).min(stride);
                self.mirror(module, data.part(element), usage, last_room)?.array(count, stride, room)
            }
            TypeKind::Struct(_) => {
                let stride = layout.array_stride(module, data.ty);
                return self.struct_mirror(
                    module,
                    data,
                    usage,
                    if stride <= room { stride } else { layout.extent(module, data.ty).size },
                );
            }
            TypeKind::Pointer(_) | TypeKind::DescriptorHandle(_) => {
                let plain = self.plain(module, data)?;
                Mirror::same(plain.name, 8, plain.dense?.1)
            }
            _ if layout.rules != Rules::MetalArgument => return None,
            TypeKind::Buffer(buffer) => {
                let contents = layout.of_contents(module, buffer);
                let usage = match buffer.kind {
                    BufferKind::ParameterBlock | BufferKind::Constant | BufferKind::PushConstant => {
                        Use::of_block(contents)
                    }
                    _ => Use::Storage,
                };
                let element = self.buffer_mirror(module, Data::new(buffer.element, contents), usage);
                let address =
                    format!("support::DeviceAddress<{}>", element.as_ref().map_or("u8", |element| &element.name));
                let size = layout.extent(module, data.ty).size;
                return resource(if size == 8 { address } else { format!("[{address}; {}]", size / 8) }, size);
            }
            TypeKind::Texture(texture) if texture.combined => return resource("[support::ResourceId; 2]".into(), 16),
            _ => return resource("support::ResourceId".into(), 8).filter(|_| module.types.is_resource(data.ty)),
        })
    }

    pub fn vector_mirror(&mut self, module: &Module, layout: Layout, scalar: Scalar, length: u32) -> Mirror {
        let element = self.scalar_mirror(module, Data::new(Type::scalar(scalar), layout), scalar);
        let stride = element.size;
        element.array(length, stride, u32::MAX)
    }

    fn mirror_key(&mut self, module: &Module, data: Data, usage: Use, size: u32) -> Key {
        Key::of(&format!(
            "{} {:?} {size} {}",
            self.identity(module, data.ty),
            data.layout,
            suffix(module, usage, data.layout.rules)
        ))
    }

    fn struct_mirror(&mut self, module: &Module, data: Data, usage: Use, size: u32) -> Option<Mirror> {
        let TypeKind::Struct(id) = module.types.kind(data.ty) else { return None };
        let (definition, key) = (&module.types.structs[id], self.mirror_key(module, data, usage, size));
        if size == 0 || self.struct_mirrors.contains_key(&key) {
            return self.struct_mirrors.get(&key).cloned();
        }
        let plain = self.plain(module, data);
        let offsets = data.layout.fields(module, &definition.fields).offsets;
        let mut placed: Vec<_> = definition.fields.iter().zip(field_names(&definition.fields)).zip(offsets).collect();
        placed.retain(|((field, _), _)| data.layout.within(field).extent(module, field.ty).size > 0);
        let form = if placed.is_sorted_by_key(|(_, offset)| *offset) { Form::Fields } else { Form::Reordered };
        sort_by_key(&mut placed, |(_, offset)| *offset);
        let mut fields = Vec::new();
        for (index, ((field, name), offset)) in placed.iter().enumerate() {
            let room = placed.get(index + 1).map_or(size, |(_, next)| *next).saturating_sub(*offset);
            let Some(mirror) = self.mirror(module, data.field(field), usage, room) else { continue };
            if mirror.size > room {
                self.error(field.span, format!("`{}` overlaps the next field, so Rust cannot mirror it", field.name));
                return None;
            }
            fields.push(MirrorField { name: name.clone(), offset: *offset, mirror });
        }
        let tight = if size < data.layout.array_stride(module, data.ty) { "Tight" } else { "" };
        let name = format!("{}{}{tight}", type_name(module, data.ty), suffix(module, usage, data.layout.rules));
        Some(self.define_mirror(Outline { key, span: definition.span, name, plain, form, fields, size }))
    }
}
