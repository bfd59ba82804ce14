//! Arrays sized by a specialization constant. GLSL passes them to functions, but neither assigns nor initialises them.

use crate::passes::{Context, Pass};
use crate::print::printer::Printer;
use crate::print::syntax::Expr;
use slang_ir::{Length, Module, Type, TypeKind};

fn holds_one(module: &Module, ty: Type) -> bool {
    module.types.contains(ty, &|part| matches!(module.types.kind(part), TypeKind::Array(_, Length::Specialized(_))))
}

pub const PASS: Pass = Pass::new("specialized initializers", defer_initializers);

fn defer_initializers(cx: &mut Context) {
    let module = &mut cx.module;
    for id in module.globals.handles() {
        if holds_one(module, module.global_type(id)) {
            module.defer_initializer(id);
        }
    }
}

/// The function that assigns a `ty` a part at a time, if it needs one.
pub fn assigner(p: &mut Printer, ty: Type) -> Option<String> {
    if !holds_one(p.module, ty) {
        return None;
    }
    let type_name = p.type_name(ty);
    let define = |p: &mut Printer, name: &str| {
        let [to, from] = ["to_", "from_"].map(Expr::atom);
        let mut body = String::new();
        if let TypeKind::Array(element, _) = p.module.types.kind(ty) {
            let index = Expr::atom("i");
            let step = p.assignment(element, to.index(&index), from.index(&index));
            body = format!("    for (int i = 0; i < to_.length(); i++) {step};\n");
        } else if let TypeKind::Struct(id) = p.module.types.kind(ty) {
            for (field, index) in p.module.types.fields(ty).iter().zip(0..) {
                let [to, from] = [&to, &from].map(|whole| whole.clone().member(p.field_name(id, index)));
                body += &format!("    {};\n", p.assignment(field.ty, to, from));
            }
        }
        format!("void {name}(out {type_name} to_, {type_name} from_) {{\n{body}}}")
    };
    Some(p.helper("assign", &type_name, define))
}
