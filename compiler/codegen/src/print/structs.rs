//! Names types, declaring each struct at the top of the module when it is first needed.

use super::names::Scope;
use super::tree::Block;
use super::{Printer, Statement};
use slang_base::lists::*;
use slang_base::{Map, Span};
use slang_ir::{Length, Scalar, StructId, Type, TypeKind};

#[derive(Default)]
pub struct StructNames {
    defined: Map<StructId, String>,
    /// Those that were named before they were defined, as a pointer to one needs.
    announced: Vec<(StructId, String)>,
    fields: Map<StructId, Vec<String>>,
}

impl StructNames {
    fn announced_name(&self, id: StructId) -> Option<String> {
        self.announced.iter().find(|known| known.0 == id).map(|known| known.1.clone())
    }
}

impl Printer<'_> {
    pub fn type_name(&mut self, ty: Type) -> String {
        match self.module.types.kind(ty) {
            TypeKind::Struct(id) => self.struct_name(id),
            kind => self.dialect.type_name(self, kind),
        }
    }

    pub fn vector_name(&mut self, scalar: Scalar, count: u32) -> String {
        let kind = if count == 1 { TypeKind::Scalar(scalar) } else { TypeKind::Vector(scalar, count) };
        self.dialect.type_name(self, kind)
    }

    /// Empty if unbounded. No language has arrays of no elements.
    pub fn length(&mut self, length: Length) -> String {
        match length {
            Length::Fixed(count) => count.max(1).to_string(),
            Length::Specialized(count) => self.dialect.specialized_length(self, count).to_string(),
            Length::Unbounded => String::new(),
        }
    }

    pub fn brackets(&mut self, lengths: &[Length]) -> String {
        lengths.iter().mapped(|&length| format!("[{}]", self.length(length))).concat()
    }

    /// `name` with its type, as in a variable, field or parameter.
    pub fn declarator(&mut self, ty: Type, name: &str) -> String {
        self.dialect.declarator(self, ty, name)
    }

    /// `float name[2][3]`, for the languages whose arrays are C's.
    pub fn declarator_with_brackets(&mut self, ty: Type, name: &str) -> String {
        let (element, lengths) = self.peel_arrays(ty);
        [&self.type_name(element), " ", name, &self.brackets(&lengths)].concat()
    }

    pub fn field_name(&mut self, id: StructId, index: u32) -> &str {
        let definition = &self.module.types.structs[id];
        if definition.annotations.wesl_import.is_some() {
            return definition.fields[index as usize].name.as_str();
        }
        let reserved = self.syntax.reserved;
        let names = self.structs.fields.entry(id).or_insert_with(|| {
            let mut scope = Scope::default();
            definition.fields.iter().mapped(|field| scope.claim_alone(field.name.as_str(), reserved))
        });
        &names[index as usize]
    }

    /// Keeps the locals that follow from hiding a struct, in a function that does not see the module's other names.
    pub fn reserve_struct_names(&mut self) {
        for name in self.structs.defined.values() {
            self.local_scope.reserve(name);
        }
    }

    fn struct_name(&mut self, id: StructId) -> String {
        if let Some(name) = self.structs.defined.get(&id) {
            return name.clone();
        }
        let definition = &self.module.types.structs[id];
        if let Some(path) = definition.annotations.wesl_import {
            return self.import(path);
        }
        if let Some(name) = self.dialect.builtin_struct(definition) {
            return name.to_owned();
        }
        let name = self.structs.announced_name(id).unwrap_or_else(|| self.module_name(definition.name.as_str()));
        self.structs.defined.insert(id, name.clone());
        let fields = self.fields(id);
        let header = [self.dialect.struct_attribute(definition), &name].concat();
        self.declare_above(self.struct_of(&header, fields), definition.span.or(self.span));
        name
    }

    /// The definition of a struct. Each of its `fields` comes from [`Self::field_line`].
    pub fn struct_of(&self, name: &str, fields: Block) -> Statement {
        Statement::Scope { header: ["struct ", name].concat(), body: fields, footer: self.syntax.struct_end.to_owned() }
    }

    pub fn field_line(&self, declaration: String, span: Span) -> super::tree::Located {
        Statement::Line(declaration + self.syntax.field_end).at(span.or(self.span))
    }

    /// The stored type of what a buffer or a device pointer holds.
    pub fn contents(&mut self, kind: TypeKind) -> Type {
        self.storage.contents.get(&kind).copied().unwrap_or_else(|| {
            self.lacks("way to give these contents the layout that they ask for");
            Type::UINT
        })
    }

    /// What a buffer or device pointer points to, in a language where a struct need not be defined yet.
    pub fn pointee_name(&mut self, handle: TypeKind) -> String {
        if let TypeKind::Pointer(pointer) = handle {
            if pointer.pointee == Type::VOID {
                return "void".to_owned();
            }
            self.announce_contents(handle);
        }
        let ty = self.pointee_type(handle);
        match self.module.types.kind(ty) {
            TypeKind::Struct(id) if let Some(name) = self.structs.announced_name(id) => name,
            _ => self.type_name(ty),
        }
    }

    /// The stored type of the one thing, or of each element, that a buffer or a device pointer holds.
    pub fn pointee_type(&mut self, handle: TypeKind) -> Type {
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
        if self.structs.announced_name(id).is_none() {
            let defined = self.structs.defined.get(&id).cloned();
            let name = defined.unwrap_or_else(|| self.module_name(self.module.types.structs[id].name.as_str()));
            self.declare_above(Statement::Line(format!("struct {name};")), Span::NONE);
            self.structs.announced.push((id, name));
        }
    }

    /// Defines the structs that only pointers have named so far. Each may announce more.
    pub fn define_pointees(&mut self) {
        let mut index = 0;
        while let Some(&(id, _)) = self.structs.announced.get(index) {
            self.struct_name(id);
            index += 1;
        }
    }

    /// The lines between a struct's braces, with the padding that its place in a buffer calls for.
    pub fn fields(&mut self, id: StructId) -> Block {
        let definition = &self.module.types.structs[id];
        let padding = self.storage.padding.get(&id);
        let mut lines = Block::new();
        self.pad(&mut lines, 0, padding.map_or(0, |padding| padding.leading));
        for (index, field) in definition.fields.iter().enumerate() {
            let name = self.field_name(id, index as u32).to_owned();
            let mut bytes = padding.map(|padding| padding.fields[index]).unwrap_or_default();
            let declaration =
                self.dialect.field(self, field, &name, &mut bytes) + &self.dialect.field_suffix(definition, field);
            lines.push(self.field_line(declaration, field.span));
            self.pad(&mut lines, bytes.offset + bytes.size, bytes.after);
        }
        // Most of the languages have no empty structs.
        if definition.fields.is_empty() {
            let declaration = self.declarator(Type::UINT, "_empty");
            lines.push(self.field_line(declaration, Span::NONE));
        }
        lines
    }

    fn pad(&mut self, lines: &mut Block, mut offset: u32, size: u32) {
        let end = offset + size;
        while offset < end {
            let (declaration, taken) = self.dialect.padding(self, &format!("_pad{offset}"), offset, end - offset);
            lines.push(self.field_line(declaration, Span::NONE));
            offset += taken;
        }
    }

    /// [`super::Dialect::padding`] by the widest integer that fits, or for a long gap by an array of `four_words`.
    pub fn padding_of_integers(
        &mut self,
        name: &str,
        offset: u32,
        room: u32,
        four_words: fn(&mut Printer) -> String,
    ) -> (String, u32) {
        if offset.is_multiple_of(16) && room >= 64 {
            return (format!("{} {name}[{}]", four_words(self), room / 16), room / 16 * 16);
        }
        let fits = |scalar: &Scalar| offset.is_multiple_of(scalar.bits() / 8) && room >= scalar.bits() / 8;
        let scalar = [Scalar::U32, Scalar::U16].into_iter().find(fits).unwrap_or(Scalar::U8);
        (self.declarator(Type::scalar(scalar), name), scalar.bits() / 8)
    }
}
