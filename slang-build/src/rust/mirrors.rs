//! Mirrors: Rust types with exactly the bytes that the device reads, and the conversions to and from plain types.

use slang_compiler::internal::base::Span;
use slang_compiler::internal::ir::layout::{Layout, MatrixOrder, Rules, default_length, round_up};
use slang_compiler::internal::ir::{BufferKind, Module, Scalar, Type, TypeKind};

use super::plain::{Data, Math, Plain, field_names, plain_scalar, stored_scalar};
use super::{Generator, put};
use crate::items::Key;
use crate::names::pascal_case;

/// What a mirror is for, which ends its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Use {
    Uniform,
    Storage,
    Push,
    Pointee,
    Arguments,
    Vertex,
    /// An argument or result of a function on the CPU, whose matrices are always rows.
    Call,
}

impl Use {
    /// On Metal a block of nothing but plain data keeps the portable layout.
    pub fn of_block(layout: Layout) -> Self {
        if layout.rules == Rules::MetalArgument { Self::Arguments } else { Self::Uniform }
    }
}

/// An expression with `$` for its operand.
#[derive(Clone, PartialEq)]
pub struct Conversion(pub String);

impl Conversion {
    pub fn none() -> Self {
        Self("$".into())
    }

    pub fn apply(&self, operand: &str) -> String {
        self.0.replace('$', operand)
    }

    pub fn then(&self, next: &str) -> Self {
        Self(next.replace('$', &self.0))
    }

    /// The same for each element of an array.
    pub fn each(&self) -> Self {
        if *self == Self::none() { Self::none() } else { Self(format!("$.map(|x| {})", self.apply("x"))) }
    }
}

#[derive(Clone)]
pub struct Mirror {
    pub name: String,
    pub size: u32,
    /// As Rust aligns it.
    pub align: u32,
    /// From the plain type. `None` for a resource, which has no plain type.
    pub pack: Option<Conversion>,
    pub unpack: Conversion,
}

impl Mirror {
    pub fn same(name: String, size: u32, align: u32) -> Self {
        Self { name, size, align, pack: Some(Conversion::none()), unpack: Conversion::none() }
    }

    /// Goes through `pack` first on the way in, and through `unpack` last on the way out.
    pub fn behind(self, pack: &str, unpack: &str) -> Self {
        Self {
            pack: self.pack.map(|inner| Conversion(pack.into()).then(&inner.0)),
            unpack: self.unpack.then(unpack),
            ..self
        }
    }

    /// `count` of these, `stride` apart, in no more than `room` bytes.
    pub fn array(self, count: u32, stride: u32, room: u32) -> Self {
        let (Self { name, size, align, pack, unpack }, all) = (self, stride.saturating_mul(count));
        let pad = stride - size;
        if pad == 0 {
            Self {
                name: format!("[{name}; {count}]"),
                size: all,
                align,
                pack: pack.map(|pack| pack.each()),
                unpack: unpack.each(),
            }
        } else if all <= room {
            let (pack, unpack) = (
                pack.map(|pack| pack.then("support::Padded::new($)").each()),
                Conversion(unpack.apply("$.get()")).each(),
            );
            Self { name: format!("[support::Padded<{name}, {pad}>; {count}]"), size: all, align: 1, pack, unpack }
        } else {
            let (pack, unpack) = (
                pack.map(|pack| pack.each().then("support::Tight::new($)")),
                unpack.each().apply(&format!("$.get::<{count}>()")),
            );
            Self {
                name: format!("support::Tight<{name}, {pad}, {}>", count - 1),
                size: all - pad,
                align: 1,
                pack,
                unpack: Conversion(unpack),
            }
        }
    }
}

pub struct MirrorField {
    pub name: String,
    pub offset: u32,
    pub mirror: Mirror,
}

/// How a mirror's fields answer to the plain type.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Fields,
    /// Explicit offsets have changed their order.
    Reordered,
    /// The plain type is no struct, but the one field itself.
    Wrapper,
}

/// A struct mirror to be defined.
pub struct Outline {
    pub key: Key,
    pub span: Span,
    pub name: String,
    pub plain: Option<Plain>,
    pub form: Form,
    pub fields: Vec<MirrorField>,
    pub size: u32,
}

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
    pub(super) fn buffer_mirror(&mut self, module: &Module, data: Data, usage: Use) -> Option<Mirror> {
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
            self.home(Span::NONE),
            mirror.name,
            plain.as_ref().map(|plain| &plain.name)
        ));
        let fields = vec![MirrorField { name: "value".into(), offset: 0, mirror }];
        Some(self.define_mirror(Outline { key, span: Span::NONE, name, plain, form: Form::Wrapper, fields, size }))
    }

    /// The type of an address of a `pointee`.
    pub(super) fn address_of(&mut self, module: &Module, pointee: Type, layout: Layout) -> String {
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

    pub(super) fn finish_pointees(&mut self, module: &Module) {
        while let Some((ty, layout)) = self.pointees.pop() {
            self.buffer_mirror(module, Data::new(ty, layout), Use::Pointee);
        }
    }

    pub(super) fn scalar_mirror(&mut self, module: &Module, data: Data, scalar: Scalar) -> Mirror {
        let size = data.layout.extent(module, Type::scalar(scalar)).size;
        let name = if scalar == Scalar::Bool { format!("u{}", size * 8) } else { stored_scalar(scalar) };
        let mirror = Mirror::same(name.clone(), size, size);
        let mirror = match scalar {
            Scalar::Bool => mirror.behind(&format!("{name}::from($)"), "$ != 0"),
            Scalar::F16 => mirror.behind("support::to_half($)", "support::from_half($)"),
            _ => mirror,
        };
        match data.enumeration.and_then(|id| self.enumeration(module, id)) {
            Some(key) => mirror.behind("$.to_raw()", &format!("{key}::from_raw($).unwrap_or_default()")),
            None => mirror,
        }
    }

    /// Lets a mirror of arrays take the vector or matrix type that the user asked for.
    pub(super) fn behind_math_type(&self, mirror: Mirror, scalar: Scalar, length: u32, count: Option<u32>) -> Mirror {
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

    pub(super) fn vector_mirror(&mut self, module: &Module, layout: Layout, scalar: Scalar, length: u32) -> Mirror {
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
        placed.sort_by_key(|(_, offset)| *offset);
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

    pub(super) fn define_mirror(&mut self, outline: Outline) -> Mirror {
        let Outline { key, ref fields, size, .. } = outline;
        let natural = fields.iter().map(|field| field.mirror.align).max().unwrap_or(1);
        let is_aligned = size % natural == 0 && fields.iter().all(|field| field.offset % field.mirror.align == 0);
        let is_alias = outline.form == Form::Fields
            && outline.plain.as_ref().is_some_and(|plain| plain.dense.is_some_and(|(dense, _)| dense == size))
            && fields.iter().all(|field| field.mirror.pack == Some(Conversion::none()));
        let mut mirror = Mirror::same(key.to_string(), size, if is_aligned { natural } else { 1 });
        match &outline.plain {
            Some(plain) if !is_alias => {
                mirror = mirror.behind(&format!("{key}::from($)"), &format!("<{}>::from($)", plain.name))
            }
            Some(_) => {}
            None => mirror.pack = None,
        }
        self.struct_mirrors.insert(key, mirror.clone());
        self.define(key, self.home(outline.span), outline.name.clone(), |this, key| {
            let mut text = match &outline.plain {
                Some(plain) if is_alias => format!(
                    "/// The bytes of a `{0}`, which are those of the struct itself.\npub type {key} = {0};\n",
                    plain.name
                ),
                _ => mirror_struct(&outline, is_aligned) + &this.byte_impls(key),
            };
            put!(text, "\nconst _: () = {{\n    assert!(core::mem::size_of::<{key}>() == {size});");
            fields.iter().for_each(|field| {
                put!(text, "    assert!(core::mem::offset_of!({key}, {}) == {});", field.name, field.offset)
            });
            text + "};"
        });
        mirror
    }

    /// For a type that is nothing but its bytes.
    pub(super) fn byte_impls(&self, key: Key) -> String {
        let mut text = format!("\nunsafe impl support::Bytes for {key} {{}}\n");
        if self.config.bytemuck {
            put!(text, "unsafe impl bytemuck::Zeroable for {key} {{}}\nunsafe impl bytemuck::Pod for {key} {{}}");
        }
        put!(
            text,
            "\nimpl {key} {{\n    /// What to upload.\n    pub fn as_bytes(&self) -> &[u8] {{\n        support::as_bytes(self)\n    }}\n}}"
        );
        text
    }
}

fn mirror_struct(outline: &Outline, is_aligned: bool) -> String {
    let Outline { key, fields, size, .. } = outline;
    let about = outline.plain.as_ref().map_or("Resources".into(), |plain| format!("A `{}`", plain.name));
    let mut text = format!(
        "/// {about} as the device reads it: {size} bytes.\n#[repr(C{})]\n",
        if is_aligned { "" } else { ", packed" }
    );
    put!(text, "#[derive(Clone, Copy, Debug, PartialEq)]\npub struct {key} {{");
    let (mut packed, mut unpacked) = (String::new(), String::new());
    let pad = |text: &mut String, packed: &mut String, from: u32, to: u32| {
        if from < to {
            put!(text, "    _pad_at_{from}: [u8; {}],", to - from);
            put!(packed, "            _pad_at_{from}: [0; {}],", to - from);
        }
    };
    let mut end = 0;
    for MirrorField { name, offset, mirror } in fields {
        pad(&mut text, &mut packed, end, *offset);
        end = offset + mirror.size;
        put!(text, "    /// At byte {offset}.\n    pub {name}: {},", mirror.name);
        let Some(pack) = &mirror.pack else {
            put!(packed, "            {name}: support::zeroed(),");
            continue;
        };
        put!(
            packed,
            "            {name}: {},",
            pack.apply(&if outline.form == Form::Wrapper { "plain".into() } else { format!("plain.{name}") })
        );
        put!(unpacked, "            {name}: {},", mirror.unpack.apply(&format!("bytes.{name}")));
    }
    pad(&mut text, &mut packed, end, *size);
    put!(text, "}}\n\nimpl Default for {key} {{\n    fn default() -> Self {{\n        support::zeroed()\n    }}\n}}");
    if let Some(Plain { name: plain, .. }) = &outline.plain {
        put!(
            text,
            "\nimpl From<{plain}> for {key} {{\n    fn from(plain: {plain}) -> Self {{\n        Self {{\n{packed}        }}\n    }}\n}}"
        );
        let body = if outline.form == Form::Wrapper {
            fields[0].mirror.unpack.apply("bytes.value")
        } else {
            format!("Self {{\n{unpacked}        }}")
        };
        put!(
            text,
            "\nimpl From<{key}> for {plain} {{\n    fn from(bytes: {key}) -> Self {{\n        {body}\n    }}\n}}"
        );
    }
    text
}
