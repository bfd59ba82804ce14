//! Concrete checker types, as IR types.

mod bound_handles;
mod cooperative;
mod library;
mod sizes;
mod tags;

pub(crate) use slang_sema::LibraryType;

use crate::{Lowerer, codes};
use slang_base::lists::*;
use slang_base::{Map, Span, Symbol, limits};
use slang_ir::{Annotations, EnumId, Field, Length, Scalar, Struct, Type, TypeKind};
use slang_sema::{Builtin, DeclId, DeclKind, Ty, TyKind};
use slang_syntax::ast;

/// What each type has become so far.
#[derive(Default)]
pub(crate) struct TypeTable {
    pub lowered: Map<Ty, Type>,
    /// For each of those, the first of the checker's types that becomes it.
    pub sources: Map<Type, Ty>,
    pub enums: Map<DeclId, EnumId>,
    /// The structs whose fields are being lowered, since the last pointer.
    pub open_structs: Vec<Type>,
    /// How many fields each struct has, counting those of the structs within it.
    field_counts: Map<Type, u32>,
    /// What [`Lowerer::with_bound_handles`] has made of each struct.
    bound_structs: Map<Type, Type>,
    /// What pointers point to, each with the place of one. Those are checked last, when all structs have their fields.
    pointees: Vec<(Ty, Span)>,
}

impl TypeTable {
    pub fn insert(&mut self, ty: Ty, lowered: Type) {
        self.lowered.insert(ty, lowered);
        let source = self.sources.entry(lowered).or_insert(ty);
        *source = ty.min(*source);
    }
}

/// Longer names, made from generic arguments, stop being of use to a reader.
const MAX_NAME_LENGTH: usize = 60;

/// Text as an identifier: `Pair<int, float>` is `Pair_int_float`.
pub(crate) fn identifier(text: &str) -> Symbol {
    if is_ascii_identifier(text) {
        return Symbol::new(text);
    }
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric() && c != '_').filtered(|word| !word.is_empty());
    let name: String =
        words.join("_").chars().take(if words.len() > 1 { MAX_NAME_LENGTH } else { usize::MAX }).collect();
    Symbol::new(if name.starts_with(|c: char| c.is_alphabetic() || c == '_') { &name } else { "unnamed" })
}

/// As [`identifier`], for a name that most likely is one.
pub(crate) fn as_identifier(name: Symbol) -> Symbol {
    if is_ascii_identifier(name.as_str()) { name } else { identifier(name.as_str()) }
}

fn is_ascii_identifier(text: &str) -> bool {
    let mut rest = text.as_bytes();
    while let [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_', others @ ..] = rest {
        rest = others;
    }
    matches!((rest, text.as_bytes()), ([], [b'A'..=b'z', ..]))
}

pub(crate) fn plain_field(name: &str, ty: Type) -> Field {
    Field { name: Symbol::new(name), ty, annotations: Annotations::default(), span: Span::NONE }
}

impl Lowerer<'_> {
    pub fn lower_type(&mut self, ty: Ty) -> Type {
        if let TyKind::Scalar(scalar) = self.program.types.kind(ty) {
            return Type::scalar(scalar);
        }
        if let Some(&known) = self.types.lowered.get(&ty) {
            if self.types.open_structs.contains(&known) {
                self.error(codes::RECURSIVE_TYPE, format!("`{}` contains itself", self.program.show(ty)));
                return Type::INT;
            }
            return known;
        }
        if self.has_run_away {
            return Type::INT;
        }
        let args = self.program.types.parts(self.program.types.kind(ty));
        let is_too_long =
            args.iter().any(|&arg| self.program.pack_items(arg).is_some_and(|items| items.len() > limits::PACK_LENGTH));
        if is_too_long
            || self.program.types.depth(ty) > limits::INSTANTIATION_DEPTH
            || self.types.lowered.len() > limits::INSTANCES
        {
            self.has_run_away = true;
            self.error(
                codes::LIMIT_EXCEEDED,
                format!("generic arguments grow beyond {} in depth or number", limits::INSTANTIATION_DEPTH),
            );
            return Type::INT;
        }
        let lowered = self.lower_new_type(ty);
        self.types.insert(ty, lowered);
        lowered
    }

    fn lower_new_type(&mut self, ty: Ty) -> Type {
        let kind = match self.program.types.kind(ty) {
            _ if self.is_dynamic(ty) => return self.existential_type(ty),
            TyKind::Vector(element, count) => {
                let element = self.scalar(element);
                let count = self.side(count);
                return self.module.types.vector(element, count);
            }
            TyKind::Matrix(element, rows, columns) => {
                TypeKind::Matrix { element: self.scalar(element), rows: self.side(rows), columns: self.side(columns) }
            }
            TyKind::Array(element, length) => TypeKind::Array(self.lower_type(element), self.length(length)),
            TyKind::Pack(items) => return self.tuple_type(&self.program.types.items(items)),
            TyKind::Named(decl, _) if self.program.decls[decl].kind == DeclKind::Enum => {
                let tag = self.program.enum_tag(decl);
                return self.lower_type(tag);
            }
            TyKind::Named(decl, args) => match self.program.decls[decl].builtin {
                Builtin::None | Builtin::Optional | Builtin::DifferentialPair => return self.struct_type(ty, decl),
                Builtin::Tuple => return self.lower_type(self.program.tuple_pack(ty)),
                _ => self.library_type(decl, &self.program.types.items(args)),
            },
            TyKind::NullPtr => return Type::scalar(Scalar::U64),
            TyKind::Error => return Type::INT,
            _ => TypeKind::Void,
        };
        self.module.types.intern(kind)
    }

    pub fn scalar(&mut self, ty: Ty) -> Scalar {
        let tag = self.program.underlying(ty);
        let bits = self.program.narrow_float(ty).map(slang_base::NarrowFloat::storage);
        self.program.types.as_scalar(tag).or(bits).unwrap_or_else(|| {
            self.error(codes::INVALID_SHAPE, format!("expected a scalar type, found `{}`", self.program.show(ty)));
            Scalar::I32
        })
    }

    fn side(&mut self, count: Ty) -> u32 {
        let count = self.fixed_int(count);
        if !(1..=4).contains(&count) {
            self.error(codes::INVALID_SHAPE, format!("a vector or matrix has 1 to 4 elements a side, not {count}"));
        }
        count.clamp(1, 4) as u32
    }

    fn length(&mut self, length: Ty) -> Length {
        if length == Ty::UNSIZED {
            return Length::Unbounded;
        }
        let constant = self.compile_time_value(length);
        match self.module.constants.as_int(constant) {
            Some(count @ 0..=limits::ARRAY_LENGTH) => Length::Fixed(count as u32),
            Some(count) => {
                self.error(codes::INVALID_SHAPE, format!("an array cannot have {count} elements"));
                Length::Fixed(1)
            }
            None => Length::Specialized(constant),
        }
    }

    pub fn add_struct(&mut self, name: &str, fields: Vec<Field>) -> Type {
        let annotations = Annotations::default();
        self.module.types.add_struct(Struct {
            name: identifier(name.trim_start_matches("__")),
            module: None,
            fields,
            annotations,
            span: Span::NONE,
        })
    }

    fn tuple_type(&mut self, items: &[Ty]) -> Type {
        let mut fields = Vec::new();
        for (index, &item) in items.iter().enumerate() {
            fields.push(plain_field(&format!("value{index}"), self.lower_type(item)));
        }
        let tuple = self.add_struct(&format!("Tuple {}", self.program.show_all(items)), fields);
        if let TypeKind::Struct(id) = self.module.types.kind(tuple) {
            self.module.types.structs[id].annotations.is_tuple = true;
        }
        tuple
    }

    fn struct_type(&mut self, ty: Ty, decl: DeclId) -> Type {
        let declared = &self.program.decls[decl];
        let syntax = declared.syntax.clone();
        let span = declared.span;
        let is_library = declared.is_library();
        let module = declared.module;
        if declared.is_linked
            && matches!(
                &syntax.kind,
                ast::DeclKind::GlobalTypeParam { .. } | ast::DeclKind::Struct(ast::Aggregate { has_body: false, .. })
            )
        {
            let code = if matches!(syntax.kind, ast::DeclKind::Struct(_)) {
                codes::UNRESOLVED_SYMBOL
            } else {
                codes::UNBOUND_GLOBAL_GENERIC
            };
            self.program.diagnostics.error(code, span, format!("nothing defines the type `{}`", declared.name));
        }
        if let ast::DeclKind::Class(_) = syntax.kind {
            self.program.diagnostics.error(codes::CLASS, span, "a shader has no heap for a `class`; use a `struct`");
        }
        if self.types.open_structs.len() > limits::NESTING_DEPTH as usize {
            self.error(codes::LIMIT_EXCEEDED, format!("structs nest more than {} deep", limits::NESTING_DEPTH));
            self.has_run_away = true;
            return Type::INT;
        }
        let lowered = self.add_struct(&self.program.show(ty), Vec::new());
        let TypeKind::Struct(id) = self.module.types.kind(lowered) else { return lowered };
        self.types.insert(ty, lowered);
        self.types.open_structs.push(lowered);
        let args = self.program.types.parts(self.program.types.kind(ty));
        let outer_span = self.span;
        let declared_fields = self.program.fields(decl);
        let mut fields = Vec::with_capacity(declared_fields.len());
        for (field, ty) in declared_fields.iter().zip(self.program.field_types(ty)) {
            let span = field.decl.map_or(span, |decl| self.program.decls[decl].span);
            self.span = span.or(outer_span);
            let mut annotations =
                field.decl.map(|decl| self.decl_annotations(decl, &args, Some(ty))).unwrap_or_default();
            let named = |&(decl, offset, width): &(DeclId, u32, u32)| (self.program.decls[decl].name, offset, width);
            if !field.bits.is_empty() {
                annotations.bit_fields = field.bits.iter().mapped(named);
            }
            let ty = self.annotated_type(ty, &annotations);
            // The order of a matrix among the generic arguments reaches only the fields that are made from them.
            let is_matrix = |part| matches!(self.module.types.kind(part), TypeKind::Matrix { .. });
            if !args.is_empty()
                && !self.program.types.is_generic(field.ty)
                && self.module.types.contains(ty, &is_matrix)
            {
                annotations.matrix_order.get_or_insert(self.module.layouts.storage.order);
            }
            let name = if is_library {
                identifier(field.name.as_str().trim_start_matches("__"))
            } else {
                as_identifier(field.name)
            };
            fields.push(Field { name, ty, annotations, span });
        }
        self.span = outer_span;
        self.types.open_structs.pop();
        let nested =
            |field: &Field| self.types.field_counts.get(&self.module.types.innermost(field.ty)).copied().unwrap_or(0);
        let count = fields.iter().fold(0u32, |count, field| count.saturating_add(1 + nested(field)));
        if count > limits::NESTED_FIELDS {
            let message =
                format!("with those of the structs within it, this has more than {} fields", limits::NESTED_FIELDS);
            self.program.diagnostics.error(codes::LIMIT_EXCEEDED, span, message);
            fields.iter_mut().for_each(|field| field.ty = Type::INT);
            self.has_run_away = true;
        } else {
            self.types.field_counts.insert(lowered, count);
        }
        let mut annotations = self.decl_annotations(decl, &args, None);
        annotations.is_differential_pair = self.program.decls[decl].builtin == Builtin::DifferentialPair;
        let declared = &self.program.decls[decl];
        annotations.is_tuple = declared.builtin == Builtin::Optional;
        annotations.declared_name = declared.buffer.is_none().then_some(declared.name);
        let module = (!is_library).then(|| self.program.module_name(module));
        self.module.types.structs[id] =
            Struct { name: self.module.types.structs[id].name, module, fields, annotations, span };
        lowered
    }
}
