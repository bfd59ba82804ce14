//! Assigns what holds an array that a specialization constant sizes. GLSL passes those to functions, but `=` refuses.

use crate::print::{Expr, Printer};
use slang_base::lists::*;
use slang_ir::{Type, TypeKind};

/// The function that assigns a `ty` a part at a time.
pub fn assigner(p: &mut Printer, ty: Type) -> String {
    let type_name = p.type_name(ty);
    let define = |p: &mut Printer, name: &str| {
        let [to, from] = ["to_", "from_"].map_each(Expr::atom);
        let mut body = String::new();
        if let TypeKind::Array(element, _) = p.module.types.kind(ty) {
            let index = Expr::atom("i");
            let step = p.assignment(element, to.index(&index), from.index(&index));
            body = format!("    for (int i = 0; i < to_.length(); i++) {step};\n");
        } else if let TypeKind::Struct(id) = p.module.types.kind(ty) {
            for (field, index) in p.module.types.fields(ty).iter().zip(0..) {
                let [to, from] = [&to, &from].map_each(|whole| whole.clone().member(p.field_name(id, index)));
                body += &format!("    {};\n", p.assignment(field.ty, to, from));
            }
        }
        format!("void {name}(out {type_name} to_, {type_name} from_) {{\n{body}}}")
    };
    p.helper("assign", p.subject_of(ty), define)
}
