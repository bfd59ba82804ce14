//! What a struct stores: its base, its fields, and the words that hold its bit fields.

use crate::{DeclId, DeclKind, Program, Ty, codes};
use slang_base::lists::*;
use slang_base::{Scalar, Symbol};
use slang_syntax::ast::SemanticKind;
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Symbol,
    /// In terms of the struct's own generic parameters.
    pub ty: Ty,
    /// Absent for the base, and for a word of bit fields.
    pub decl: Option<DeclId>,
    /// Each bit field within, with its offset and width.
    pub bits: Vec<(DeclId, u32, u32)>,
}

impl Program {
    pub fn fields(&mut self, id: DeclId) -> Rc<[Field]> {
        if let Some(known) = self.stored_fields.get(&id) {
            return known.clone();
        }
        let mut fields = Vec::new();
        let own = self.self_type(id);
        if let Some(base) = self.base_struct(own) {
            fields.push(Field { name: Symbol::new("base"), ty: base, decl: None, bits: Vec::new() });
        }
        let mut word_is_open = false;
        for member in self.decls[id].members.clone() {
            if self.decls[member].kind != DeclKind::Field {
                continue;
            }
            let ty = self.declared_type(member);
            match self.bit_width(member, ty) {
                Some((scalar, width)) => {
                    self.add_bit_field(&mut fields, word_is_open, member, scalar, width);
                    word_is_open = width > 0;
                }
                None if self.diagnostics.has_errors()
                    && self.decls[member]
                        .syntax
                        .semantics
                        .iter()
                        .any(|written| matches!(written.kind, SemanticKind::BitField(_))) => {}
                None => {
                    fields.push(Field { name: self.decls[member].name, ty, decl: Some(member), bits: Vec::new() });
                    word_is_open = false;
                }
            }
        }
        if self.options.msvc_bit_fields {
            for field in &mut fields {
                let size = self.types.as_scalar(field.ty).map_or(0, Scalar::bits);
                field.bits.iter_mut().for_each(|(_, offset, width)| *offset = size - *offset - *width);
            }
        }
        for (index, field) in fields.iter().enumerate() {
            if let Some(decl) = field.decl {
                self.decls[decl].index = index as u32;
            }
        }
        let fields: Rc<[Field]> = fields.into();
        self.stored_fields.insert(id, fields.clone());
        fields
    }

    fn bit_width(&mut self, member: DeclId, ty: Ty) -> Option<(Scalar, u32)> {
        let width = self.decls[member].syntax.semantics.iter().find_map(|semantic| match semantic.kind {
            SemanticKind::BitField(width) => Some(width),
            _ => None,
        })?;
        let (span, tag) = (self.decls[member].span, self.underlying(ty));
        let Some(scalar) = self.types.as_scalar(tag).filter(|scalar| scalar.is_integer()) else {
            let message = format!("a bit field must be an integer, not `{}`", self.show(ty));
            self.diagnostics.error(codes::BIT_FIELD_NOT_INTEGER, span, message);
            return None;
        };
        if width > scalar.bits() {
            let message = format!("`{}` has only {} bits, not {width}", self.show(ty), scalar.bits());
            self.diagnostics.error(codes::BIT_FIELD_TOO_WIDE, span, message);
            return None;
        }
        Some((scalar, width))
    }

    fn add_bit_field(&self, fields: &mut Vec<Field>, word_is_open: bool, member: DeclId, scalar: Scalar, width: u32) {
        if width == 0 {
            return;
        }
        let storage = scalar.unsigned();
        if let Some(word) = fields.last_mut().filter(|_| word_is_open) {
            let current = self.types.as_scalar(word.ty).unwrap_or(storage);
            let widest = if storage.bits() > current.bits() { storage } else { current };
            let used = word.bits.iter().map(|bits| bits.2).sum::<u32>();
            if used + width <= widest.bits() && (!self.options.msvc_bit_fields || storage == current) {
                word.ty = Ty::scalar(widest);
                return word.bits.push((member, used, width));
            }
        }
        let name = Symbol::new(&format!("bits{}", fields.len()));
        fields.push(Field { name, ty: Ty::scalar(storage), decl: None, bits: vec![(member, 0, width)] });
    }

    /// The types of a struct's stored fields; none for any other type.
    pub fn field_types(&mut self, ty: Ty) -> Vec<Ty> {
        let Some((decl, args)) = self.as_named(ty, DeclKind::Struct) else { return Vec::new() };
        let args = self.types.items(args);
        self.fields(decl).iter().mapped(|field| self.substitute(field.ty, &args))
    }
}
