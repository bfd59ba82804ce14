//! Specialization constants, which are variables that each call sets, and the arrays that they size.

use crate::print::{Printer, Subject};
use slang_base::lists::*;
use slang_ir::layout::default_length;
use slang_ir::{Length, Type, TypeKind};

/// The function that gives each constant its value for a call, if there are any.
pub fn setter(p: &mut Printer) -> Option<String> {
    let module = p.module;
    module.constants.specialization.handles().next()?;
    Some(p.helper("specialize_all", Subject::Module, |p, name| {
        let mut text = format!("void {name}() {{\n");
        for (id, constant) in module.constants.specialization_uses() {
            text +=
                &format!("    specialize({}, {}u, {});\n", p.constant(id), constant.id, p.constant(constant.default));
        }
        for kind in module.types.kinds() {
            if let TypeKind::Array(element, length @ Length::Specialized(count)) = kind
                && is_seen_by_host(p, element, length)
            {
                text += &format!("    check_room({}, {});\n", p.constant(count), default_length(module, length));
            }
        }
        text + "}"
    }))
}

/// A specialized array lives on the heap, unless the host lays it out, which it does for the default length.
pub fn array_name(p: &mut Printer, element: Type, length: Length) -> String {
    match length {
        Length::Specialized(count) if !is_seen_by_host(p, element, length) => {
            let define = |p: &mut Printer, name: &str| format!("int64_t {name}() {{ return {}; }}", p.constant(count));
            let function = p.helper("length", Subject::Constant(count), define);
            format!("Sized<{}, {function}>", p.type_name(element))
        }
        _ => format!("array<{}, {}>", p.type_name(element), default_length(p.module, length).max(1)),
    }
}

fn is_seen_by_host(p: &Printer, element: Type, length: Length) -> bool {
    let (module, types) = (p.module, &p.module.types);
    let functions = module.exports.iter().map(|&id| &module.functions[id]);
    let passed = functions.flat_map(|it| it.params.iter().map(|param| types.pointee(param.ty)).chain([it.result]));
    let is_it = |part| types.kind(part) == TypeKind::Array(element, length);
    types.holds_resource(element)
        || p.storage.contents.values().copied().chain(passed).any(|ty| types.contains(ty, &is_it))
}
