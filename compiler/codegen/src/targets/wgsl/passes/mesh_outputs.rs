//! Makes each vector of a mesh's array or matrix output a varying of its own, since a vertex's field has one location.

use crate::passes::stage_io::entry_points::INTERFACES_ARE_GLOBALS;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::Symbol;
use slang_base::lists::*;
use slang_ir::{Binding, TypeKind, Types, Varying};

/// It comes before the varyings are split into globals.
pub const PASS: Pass =
    Pass::new("mesh outputs", run).needs(&[INTERFACES_ARE_GLOBALS]).leaves(&[MESH_OUTPUTS_ARE_VECTORS]);

const MESH_OUTPUTS_ARE_VECTORS: Fact = Fact {
    claim: "each output of a mesh takes at most one location",
    test: Test::Module(|cx| {
        let varyings = cx.module.interfaces.iter().flat_map(|interface| &interface.varyings);
        let is_composite = |ty| matches!(cx.module.types.kind(ty), TypeKind::Array(..) | TypeKind::Matrix { .. });
        !varyings.any(|it| it.arrayed.is_some() && it.location_count > 1 && is_composite(it.ty))
    }),
};

fn run(cx: &mut Context) {
    for interface in &mut cx.module.interfaces {
        for varying in std::mem::take(&mut interface.varyings) {
            add_vectors(&mut cx.module.types, varying, &mut interface.varyings);
        }
    }
}

fn add_vectors(types: &mut Types, whole: Varying, found: &mut Vec<Varying>) {
    let (Binding::Location { location, index }, Some(_)) = (whole.binding, whole.arrayed) else {
        return found.push(whole);
    };
    let (count, stride) = match (types.kind(whole.ty), types.part_count(whole.ty)) {
        (TypeKind::Array(..), Some(count)) => (count, whole.location_count / count.max(1)),
        (TypeKind::Matrix { .. }, Some(rows)) => (rows, 1),
        _ => return found.push(whole),
    };
    for at in 0..count {
        let part = Varying {
            name: Symbol::new(&format!("{}_{at}", whole.name)),
            path: [&whole.path[..], &[at]].concat(),
            ty: types.part(whole.ty, at),
            binding: Binding::Location { location: location + at * stride, index },
            location_count: stride,
            ..whole.clone()
        };
        add_vectors(types, part, found);
    }
}
