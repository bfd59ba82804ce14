//! Carries what the user wrote on a declaration into the IR.

use crate::Lowerer;
use crate::lowerer::Frame;
use slang_base::{Span, Symbol};
use slang_ir::layout::MatrixOrder;
use slang_ir::{Annotations, Attribute, AttributeValue, Enum, EnumCase, EnumId, Register, Semantic, Value};
use slang_sema::{AttributeArg, DeclId, DeclKind, Ty, TyKind};
use slang_syntax::ast::{self, ModifierKind, SemanticKind};

pub(crate) fn flag(name: &str) -> Attribute {
    Attribute { name: Symbol::new(name), args: Vec::new(), user_defined: false, span: Span::NONE }
}

/// The `unorm` of `RWTexture2D<unorm float4>`, which the checker does not keep in a type.
fn texel_modifier(ty: &ast::Expr) -> Option<&'static str> {
    match &ty.kind {
        ast::ExprKind::Index(element, _) => texel_modifier(element),
        ast::ExprKind::Generic(_, args) => match &args.first()?.kind {
            ast::ExprKind::Modified(modifier, _) => modifier_name(modifier.kind).filter(|name| name.ends_with("norm")),
            _ => None,
        },
        _ => None,
    }
}

impl Lowerer<'_> {
    /// `args` are the declaration's generic arguments, and `ty` its type if it is a variable.
    pub fn decl_annotations(&mut self, decl: DeclId, args: &[Ty], ty: Option<Ty>) -> Annotations {
        let syntax = self.program.decls[decl].syntax.clone();
        self.annotations(decl, &syntax, args, ty)
    }

    pub fn annotations(&mut self, context: DeclId, syntax: &ast::Decl, args: &[Ty], ty: Option<Ty>) -> Annotations {
        let mut annotations = Annotations::default();
        for modifier in &syntax.modifiers {
            annotations
                .attributes
                .extend(modifier_name(modifier.kind).map(|name| Attribute { span: modifier.span, ..flag(name) }));
        }
        if self.program.decls[context].is_library() {
            let plain = syntax.attributes.iter().filter(|written| written.args.is_empty());
            annotations.attributes.extend(plain.map(|written| flag(written.name.symbol.as_str())));
            return annotations;
        }
        annotations.doc = syntax.doc.clone();
        crate::user_spellings::require_declared_extensions(&mut annotations, syntax, self.module.target);
        if let ast::DeclKind::Var(ast::Var { ty: Some(written), .. }) = &syntax.kind {
            annotations.attributes.extend(texel_modifier(written).map(flag));
        }
        for attribute in self.program.attributes(context, syntax) {
            let lower = |lowerer: &mut Self| attribute.args.iter().map(|arg| lowerer.attribute_value(arg)).collect();
            let args = self.in_frame(Frame::new(args.into(), None), lower);
            annotations.attributes.push(Attribute {
                name: attribute.name,
                args,
                user_defined: attribute.user_defined,
                span: attribute.span,
            });
        }
        annotations.offset =
            annotations.int("vk_offset", 0).filter(|_| self.obeys_vulkan_layouts()).map(|offset| offset as u32);
        for semantic in &syntax.semantics {
            match semantic.kind {
                SemanticKind::Plain(text) => annotations.semantic = Some(split_semantic(text, semantic.span)),
                SemanticKind::Register { slot, space } => {
                    let (class, index) = slot.map_or((None, 0), |(class, index)| (Some(class), index));
                    annotations.registers.push(Register { class, index, space, span: semantic.span });
                }
                SemanticKind::PackOffset(offset) => annotations.offset = Some(offset),
                SemanticKind::PayloadAccess { write, ref stages } => {
                    let args = stages.iter().map(|stage| AttributeValue::Text(stage.symbol)).collect();
                    annotations.attributes.push(Attribute { args, ..flag(if write { "write" } else { "read" }) });
                }
                SemanticKind::BitField(_) => {}
            }
        }
        if let Some(ty) = ty {
            let order = self.program.is_row_major(context, syntax, ty, args);
            annotations.matrix_order =
                order.map(|by_row| if by_row { MatrixOrder::RowMajor } else { MatrixOrder::ColumnMajor });
            annotations.enumeration = self.enum_within(ty);
        }
        annotations
    }

    fn attribute_value(&mut self, arg: &AttributeArg) -> AttributeValue {
        let constant = match arg {
            AttributeArg::Text(text) => return AttributeValue::Text(*text),
            AttributeArg::Function(callee) => {
                let callee = self.concrete_callee(callee);
                return AttributeValue::Function(self.function(&callee));
            }
            AttributeArg::Int(value) => {
                let value = self.concrete(*value);
                self.compile_time_value(value)
            }
            AttributeArg::Value(value) => match self.constant_or_function(Symbol::new("argument"), value) {
                Ok(constant) => constant,
                Err(_) => return AttributeValue::Int(0),
            },
        };
        let constants = &self.module.constants;
        let known = constants
            .as_int(constant)
            .map(AttributeValue::Int)
            .or(constants.as_float(constant).map(AttributeValue::Float));
        known.unwrap_or(AttributeValue::Specialized(constant))
    }

    fn enum_within(&mut self, ty: Ty) -> Option<EnumId> {
        match self.program.types.kind(ty) {
            TyKind::Array(element, _) => self.enum_within(element),
            TyKind::Named(decl, _) if self.program.decls[decl].kind == DeclKind::Enum => self.enumeration(decl),
            _ => None,
        }
    }

    /// `None` for one whose values depend on generic arguments.
    pub fn enumeration(&mut self, decl: DeclId) -> Option<EnumId> {
        if let Some(&known) = self.enums.get(&decl) {
            return Some(known);
        }
        if !self.program.decls[decl].params.is_empty() {
            return None;
        }
        let (tag, mut cases) = (self.program.enum_tag(decl), Vec::new());
        for case in self.program.decls[decl].members.clone() {
            if self.program.decls[case].kind == DeclKind::EnumCase {
                let value = self.program.constant(case, slang_sema::List::EMPTY);
                let Value::Const(value) = self.value_of(value, tag).value else { return None };
                let case = &self.program.decls[case];
                cases.push(EnumCase {
                    name: case.name,
                    value: self.module.constants.as_int(value)?,
                    doc: case.syntax.doc.clone(),
                });
            }
        }
        let (annotations, declared) = (self.decl_annotations(decl, &[], None), &self.program.decls[decl]);
        let id = self.module.enums.push(Enum {
            span: declared.syntax.span,
            name: crate::types::identifier(&self.program.qualified_name(decl)),
            module: Some(self.program.module_name(declared.module)),
            tag: self.program.types.as_scalar(tag)?,
            cases,
            annotations,
        });
        self.enums.insert(decl, id);
        Some(id)
    }
}

fn split_semantic(text: Symbol, span: Span) -> Semantic {
    let name = text.as_str().trim_end_matches(|c: char| c.is_ascii_digit());
    Semantic { name: Symbol::new(name), index: text.as_str()[name.len()..].parse().unwrap_or(0), span }
}

fn modifier_name(kind: ModifierKind) -> Option<&'static str> {
    use ModifierKind as M;
    Some(match kind {
        M::ConstExpr => "constexpr",
        M::Uniform => "uniform",
        M::Volatile => "volatile",
        M::Precise => "precise",
        M::Export => "export",
        M::Unorm => "unorm",
        M::Snorm => "snorm",
        M::NoDiff => "no_diff",
        M::NoInterpolation => "nointerpolation",
        M::NoPerspective => "noperspective",
        M::Linear => "linear",
        M::Centroid => "centroid",
        M::Sample => "sample",
        M::PerVertex => "pervertex",
        M::Coherent => "globallycoherent",
        M::ReadOnly => "readonly",
        M::WriteOnly => "writeonly",
        M::Restrict => "restrict",
        M::Point => "point",
        M::Line => "line",
        M::Triangle => "triangle",
        M::LineAdj => "lineadj",
        M::TriangleAdj => "triangleadj",
        M::Vertices => "vertices",
        M::Indices => "indices",
        M::Primitives => "primitives",
        M::Payload => "payload",
        _ => return None,
    })
}
