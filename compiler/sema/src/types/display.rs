//! Types as the user would write them.

use crate::{DeclId, DeclKind, Direction, Operation, Parameter, Program, Signature, Ty, TyKind};
use slang_base::lists::*;

/// Deeper arguments are shown as `…`, since a type can be exponentially longer than its source.
const MAX_DEPTH: u32 = 6;

impl Program {
    pub fn show(&self, ty: Ty) -> String {
        self.show_at(ty, 0)
    }

    pub(crate) fn show_parameter(&self, param: &Parameter) -> String {
        let direction = match param.direction {
            Direction::Out => "out ",
            Direction::InOut => "inout ",
            _ => "",
        };
        format!("{direction}{} {}", self.show(param.ty), param.name).trim_end().to_owned()
    }

    /// `name(float x, out float y)`
    pub(crate) fn show_call(&self, name: &str, signature: &Signature) -> String {
        let params = signature.explicit_params().iter().mapped(|param| self.show_parameter(param));
        format!("{name}({})", params.join(", "))
    }

    pub fn show_all(&self, types: &[Ty]) -> String {
        self.show_list(types, 0)
    }

    fn show_list(&self, types: &[Ty], depth: u32) -> String {
        types.iter().mapped(|&ty| self.show_at(ty, depth + 1)).join(", ")
    }

    fn show_at(&self, ty: Ty, depth: u32) -> String {
        if depth > MAX_DEPTH {
            return "…".into();
        }
        let show = |part| self.show_at(part, depth + 1);
        let is_short = |element, sizes: &[Ty]| {
            self.types.as_scalar(element).is_some() && sizes.iter().all(|&size| self.types.as_int(size).is_some())
        };
        match self.types.kind(ty) {
            TyKind::Error => "?".into(),
            TyKind::Void => "void".into(),
            _ if ty == Ty::INTPTR => "intptr_t".into(),
            _ if ty == Ty::UINTPTR => "uintptr_t".into(),
            TyKind::Scalar(scalar) => scalar.name().into(),
            TyKind::Vector(element, count) if is_short(element, &[count]) => show(element) + &show(count),
            TyKind::Vector(element, count) => format!("vector<{}, {}>", show(element), show(count)),
            TyKind::Matrix(element, rows, columns) if is_short(element, &[rows, columns]) => {
                format!("{}{}x{}", show(element), show(rows), show(columns))
            }
            TyKind::Matrix(element, rows, columns) => {
                format!("matrix<{}>", self.show_list(&[element, rows, columns], depth))
            }
            TyKind::Array(element, length) => format!("{}[{}]", show(element), show(length)),
            TyKind::Named(decl, args) | TyKind::Constant(decl, args) => {
                self.show_decl(decl, &self.types.items(args), depth)
            }
            TyKind::Param(decl) => self.decls[decl].name.to_string(),
            TyKind::Associated(decl, args) => {
                format!(
                    "{}.{}",
                    self.types.items(args).last().map_or_else(String::new, |&base| show(base)),
                    self.decls[decl].name
                )
            }
            TyKind::Conjunction(a, b) => format!("{} & {}", show(a), show(b)),
            TyKind::NullPtr => "nullptr".into(),
            TyKind::NoneLiteral => "none".into(),
            TyKind::InitList => "{…}".into(),
            TyKind::Unsized => String::new(),
            TyKind::Int(value) => value.to_string(),
            TyKind::Operation(Operation::Binary(op), operands) => {
                let (left, right) = (self.types.item(operands, 0), self.types.item(operands, 1));
                format!("({} {} {})", show(left), op.spelling(), show(right))
            }
            TyKind::Operation(Operation::Cast(_), operands) => show(self.types.item(operands, 0)),
            TyKind::Operation(operation, operands) => {
                let name = format!("{operation:?}").to_lowercase();
                format!("{name}({})", self.show_list(&self.types.items(operands), depth))
            }
            TyKind::Pack(items) => self.show_list(&self.types.items(items), depth),
            TyKind::Each(pack) => format!("each {}", show(pack)),
            TyKind::Expand(pattern, _) => format!("expand {}", show(pattern)),
        }
    }

    fn show_decl(&self, id: DeclId, args: &[Ty], depth: u32) -> String {
        match self.texture_name(id, args) {
            Some((name, Some(texel))) => return format!("{name}<{}>", self.show_at(texel, depth + 1)),
            Some((name, None)) => return name,
            None => {}
        }
        let decl = &self.decls[id];
        let (outer, mut own) = args.split_at(args.len().min(decl.outer_count as usize));
        let mut text = match decl.parent {
            Some(parent) if matches!(self.decls[parent].kind, DeclKind::Struct | DeclKind::Namespace) => {
                self.show_decl(parent, outer, depth) + "."
            }
            _ => String::new(),
        };
        text += decl.name.as_str();
        while let Some((&last, rest)) = own.split_last()
            && self.is_default_layout(last)
        {
            own = rest;
        }
        if let ([_, qualifiers @ ..], "Ptr", true) = (own, decl.name.as_str(), decl.is_library())
            && qualifiers.iter().all(|&qualifier| self.types.as_int(qualifier) == Some(0))
        {
            own = &own[..1];
        }
        if !own.is_empty() {
            text += &format!("<{}>", self.show_list(own, depth));
        }
        text
    }

    fn is_default_layout(&self, ty: Ty) -> bool {
        matches!(self.types.kind(ty), TyKind::Named(decl, _) if self.decls[decl].name.as_str() == "DefaultDataLayout")
    }
}
