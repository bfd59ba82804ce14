//! What Metal's language and C++ spell alike.

use crate::print::{Expr, Printer};
use slang_ir::{Type, TypeKind};

pub const KEYWORDS: &str = include_str!("cpp_keywords.txt");

/// `Light{ a, b }`. An array is a struct around one of C's, and so has a second pair of braces.
pub fn braced_aggregate(p: &mut Printer, ty: Type, parts: Vec<Expr>) -> Expr {
    match p.module.types.kind(ty) {
        TypeKind::Array(..) => Expr::braced(p.type_name(ty) + "{{ ", parts, " }}"),
        _ => Expr::braced(p.type_name(ty) + "{ ", parts, " }"),
    }
}

/// The zero of any type but a scalar.
pub fn value_initialized(p: &mut Printer, ty: Type) -> Expr {
    match p.module.types.kind(ty) {
        TypeKind::Vector(scalar, _) | TypeKind::Matrix { element: scalar, .. } => {
            p.integer(scalar, 0).pass_to(&p.type_name(ty))
        }
        TypeKind::Pointer(_) | TypeKind::Buffer(_) => Expr::atom("nullptr").cast(&p.type_name(ty)),
        _ => Expr::braced(p.type_name(ty) + "{", Vec::new(), "}"),
    }
}
