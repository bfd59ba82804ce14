//! Names types, declaring each struct at the top of the module when it is first needed.

use super::names::Scope;
use super::printer::Printer;
use slang_ir::{Length, Scalar, StructId, Target, Type, TypeKind};

impl Printer<'_> {
    pub fn type_name(&mut self, ty: Type) -> String {
        match self.module.types.kind(ty) {
            TypeKind::Struct(id) => self.struct_name(id),
            kind => self.dialect.type_name(self, kind),
        }
    }

    pub fn vector_name(&mut self, scalar: Scalar, count: u32) -> String {
        self.dialect
            .type_name(self, if count == 1 { TypeKind::Scalar(scalar) } else { TypeKind::Vector(scalar, count) })
    }

    /// Empty if unbounded.
    pub fn length(&mut self, length: Length) -> String {
        match length {
            Length::Fixed(count) => count.max(1).to_string(),
            Length::Specialized(count)
                if self.target == Target::Glsl && self.shape(self.module.constants[count].ty).0.bits() != 32 =>
            {
                self.constant(count).pass_to("uint").text
            }
            Length::Specialized(count) => self.constant(count).text,
            Length::Unbounded => String::new(),
        }
    }

    pub fn brackets(&mut self, lengths: &[Length]) -> String {
        lengths.iter().map(|&length| format!("[{}]", self.length(length))).collect()
    }

    /// `name` with its type, as in a variable, field or parameter.
    pub fn declare(&mut self, ty: Type, name: &str) -> String {
        match self.target {
            Target::Wgsl => [name, ": ", &self.type_name(ty)].concat(),
            Target::Glsl | Target::Hlsl => {
                let (element, lengths) = self.peel_arrays(ty);
                [&self.type_name(element), " ", name, &self.brackets(&lengths)].concat()
            }
            _ => [&self.type_name(ty), " ", name].concat(),
        }
    }

    pub fn field_name(&mut self, id: StructId, index: u32) -> &str {
        let (definition, reserved) = (&self.module.types.structs[id], self.dialect.reserved());
        let names = self.field_names.entry(id).or_insert_with(|| {
            let (mut scope, none) = (Scope::default(), Scope::default());
            definition.fields.iter().map(|field| scope.claim(field.name.as_str(), reserved, &none)).collect()
        });
        &names[index as usize]
    }

    fn struct_name(&mut self, id: StructId) -> String {
        if let Some(name) = self.structs.get(&id) {
            return name.clone();
        }
        let definition = &self.module.types.structs[id];
        let wanted = definition.name.as_str();
        let is_builtin = matches!(wanted, "RayDesc" | "BuiltInTriangleIntersectionAttributes");
        if self.target == Target::Hlsl && is_builtin && definition.module.is_none() {
            return wanted.to_owned();
        }
        let announced = self.announced.iter().find(|known| known.0 == id).map(|known| known.1.clone());
        let name = announced.unwrap_or_else(|| self.module_name(wanted));
        self.structs.insert(id, name.clone());
        let fields = self.fields(id);
        let end = if self.target == Target::Wgsl { "}\n\n" } else { "};\n\n" };
        let mark = self.mark(definition.span.or(self.span));
        self.declarations.extend([&mark, "struct ", &name, " {\n", &fields, end]);
        name
    }

    /// The stored type of what a buffer or a device pointer holds.
    pub fn contents(&mut self, kind: TypeKind) -> Type {
        self.storage.contents.get(&kind).copied().unwrap_or_else(|| {
            self.lacks("way to give these contents the layout that they ask for");
            Type::UINT
        })
    }

    /// What a buffer or device pointer points to, in C++, where a struct need not be defined yet.
    pub fn pointee_name(&mut self, handle: TypeKind) -> String {
        if let TypeKind::Pointer(pointer) = handle {
            if pointer.pointee == Type::VOID {
                return "void".to_owned();
            }
            self.announce_contents(handle);
        }
        let ty = self.pointee_type(handle);
        let announced = self.announced.iter().find(|known| TypeKind::Struct(known.0) == self.module.types.kind(ty));
        announced.map(|known| known.1.clone()).unwrap_or_else(|| self.type_name(ty))
    }

    fn pointee_type(&mut self, handle: TypeKind) -> Type {
        let ty = self.contents(handle);
        match self.module.types.kind(ty) {
            TypeKind::Array(element, Length::Unbounded) => element,
            _ => ty,
        }
    }

    /// Declares the struct that a buffer or device pointer holds, for [`Self::define_pointees`] to define.
    pub fn announce_contents(&mut self, handle: TypeKind) {
        if !matches!(handle, TypeKind::Buffer(_) | TypeKind::Pointer(_)) {
            return;
        }
        let ty = self.pointee_type(handle);
        let TypeKind::Struct(id) = self.module.types.kind(ty) else { return };
        if self.announced.iter().all(|known| known.0 != id) {
            let defined = self.structs.get(&id).cloned();
            let name = defined.unwrap_or_else(|| self.module_name(self.module.types.structs[id].name.as_str()));
            self.declarations.extend(["struct ", &name, ";\n\n"]);
            self.announced.push((id, name));
        }
    }

    /// Defines the structs that only pointers have named so far.
    pub fn define_pointees(&mut self) {
        let mut index = 0;
        while let Some(&(id, _)) = self.announced.get(index) {
            self.struct_name(id);
            index += 1;
        }
    }

    /// The lines between a struct's braces, with the padding that its place in a buffer calls for.
    pub fn fields(&mut self, id: StructId) -> String {
        let (definition, padding) = (&self.module.types.structs[id], self.storage.padding.get(&id));
        let end = if self.target == Target::Wgsl { ",\n" } else { ";\n" };
        let mut text = String::new();
        if let Some(padding) = padding {
            self.pad(&mut text, 0, padding.leading, end);
        }
        for (index, field) in definition.fields.iter().enumerate() {
            let name = self.field_name(id, index as u32).to_owned();
            let mut gap = padding.map(|padding| padding.fields[index]).unwrap_or_default();
            text.extend(["    ", &self.mark(field.span.or(self.span))]);
            if self.target == Target::Hlsl
                && matches!(self.module.types.kind(field.ty), TypeKind::Array(_, Length::Unbounded))
            {
                self.lacks("fields that are arrays with no length");
            }
            if self.target == Target::Wgsl && gap.after > 0 {
                text.push_str(&format!("@size({}) ", gap.size + std::mem::take(&mut gap.after)));
            }
            text.push_str(&self.dialect.qualifiers(&field.annotations));
            text.push_str(if gap.packed { "packed_" } else { "" });
            text.extend([
                &self.declare(self.dialect.field_type(field), &name),
                &self.dialect.suffix(&field.annotations),
                end,
            ]);
            self.pad(&mut text, gap.offset + gap.size, gap.after, end);
        }
        if definition.fields.is_empty() {
            text.extend(["    ", &self.declare(Type::UINT, "_empty"), end]);
        }
        text
    }

    fn pad(&mut self, text: &mut String, mut offset: u32, size: u32, end: &str) {
        let limit = offset + size;
        while offset < limit {
            let (room, name) = (limit - offset, format!("_pad{offset}"));
            let (declaration, taken) = if self.target == Target::Wgsl {
                (format!("@size({room}) {name}: u32"), room)
            } else if offset.is_multiple_of(16) && room >= 64 {
                let vector =
                    if self.target == Target::Msl { "packed_uint4".into() } else { self.vector_name(Scalar::U32, 4) };
                (format!("{vector} {name}[{}]", room / 16), room / 16 * 16)
            } else {
                let fits = |scalar: &Scalar| offset.is_multiple_of(scalar.bits() / 8) && room >= scalar.bits() / 8;
                let scalar = [Scalar::U32, Scalar::U16].into_iter().find(fits).unwrap_or(Scalar::U8);
                (self.declare(Type::scalar(scalar), &name), scalar.bits() / 8)
            };
            text.extend(["    ", &declaration, end]);
            offset += taken;
        }
    }
}
