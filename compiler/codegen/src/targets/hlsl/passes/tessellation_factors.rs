//! Gives tessellation factors the type that Direct3D wants for the domain; Vulkan always has four and two.
//!
//! A vector, or an array of another length, goes on as plain data, and a new parameter carries the factors themselves.

use super::semantics::Site;
use crate::checks::varyings::VARYINGS_FIT;
use crate::passes::stage_io::split_varyings;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::Symbol;
use slang_base::lists::*;
use slang_ir::{
    AddressSpace, Binding, Block, Builder, Direction, Domain, EntryPoint, Module, Origin, Param, Semantic, Stmt,
    SystemValue, Type, TypeKind, Value, Varying, patch_constant_function, varyings,
};

pub const PASS: Pass = Pass::new("tessellation factors", run).needs(&[VARYINGS_FIT]).leaves(&[FACTORS_ARE_NO_VECTORS]);

const FACTORS_ARE_NO_VECTORS: Fact = Fact {
    claim: "no tessellation factors of a known domain are a `float4`",
    test: Test::Module(|cx| {
        let module = &cx.module;
        let is_vector_of_factors = |varying: &Varying| {
            matches!(varying.system_value(), Some(SystemValue::TessFactor | SystemValue::InsideTessFactor))
                && matches!(module.types.kind(varying.ty), TypeKind::Vector(_, 4))
        };
        let entries = module.entry_points.iter().zip(&module.interfaces);
        entries.all(|(entry, interface)| {
            module.functions[entry.function].annotations.stage.domain.is_none()
                || !interface.varyings.iter().any(is_vector_of_factors)
        })
    }),
};

fn run(cx: &mut Context) {
    for entry in cx.module.entry_points.clone() {
        fit(&mut cx.module, &entry);
    }
}

fn fit(module: &mut Module, entry: &EntryPoint) {
    let counts = match module.functions[entry.function].annotations.stage.domain {
        Some(Domain::Triangle) => [3, 1],
        Some(Domain::Isoline) => [2, 0],
        Some(Domain::Quad) => [4, 2],
        None => return,
    };
    let all = varyings(module, entry);
    for varying in &all {
        let (value, count, spare) = match varying.binding {
            Binding::System(value @ SystemValue::TessFactor) => (value, counts[0], "OUTER_FACTORS"),
            Binding::System(value @ SystemValue::InsideTessFactor) => (value, counts[1], "INNER_FACTORS"),
            _ => continue,
        };
        let length = module.types.part_count(varying.ty).unwrap_or(1);
        let is_one_of_several = length < count && all.iter().count_where(|it| it.binding == varying.binding) > 1;
        if is_one_of_several || length == count && !matches!(module.types.kind(varying.ty), TypeKind::Vector(..)) {
            continue;
        }
        let spare = Semantic { name: Symbol::new(spare), index: 0, span: varying.span };
        Site::of(module, entry, varying, varying.path.len()).set(module, spare);
        if count == 0 {
            continue;
        }
        let ty = module.types.array(Type::FLOAT, count);
        let mut param = Param::new("factors", ty, Direction::In);
        param.annotations.semantic =
            Some(Semantic { name: Symbol::new(value.semantic()), index: 0, span: varying.span });
        let Some(patch_function) = patch_constant_function(module, entry) else {
            module.functions[entry.function].params.push(param);
            continue;
        };
        (param.ty, param.direction) = (module.types.pointer(ty, AddressSpace::Function, None), Direction::Out);
        module.rebuild(patch_function, |b, mut body| {
            let factors = Value::Param(b.draft.function.params.len() as u32);
            b.draft.function.params.push(param);
            before_returns(b, &mut body, &mut |b, result| {
                let whole = match (varying.origin, result) {
                    (Origin::PatchParam(at), _) => b.load(Value::Param(at)),
                    (_, Some(result)) => result,
                    _ => return,
                };
                let given = varying.path.iter().fold(whole, |value, &step| b.part(value, step));
                let fitted = split_varyings::fit(b, given, ty);
                b.store(factors, fitted);
            });
            b.draft.block = body;
        });
    }
}

fn before_returns(b: &mut Builder, block: &mut Block, emit: &mut dyn FnMut(&mut Builder, Option<Value>)) {
    for stmt in block.iter_mut() {
        stmt.for_each_block_mut(&mut |inner| before_returns(b, inner, emit));
    }
    if let Some(&Stmt::Return(result)) = block.last() {
        block.splice(block.len() - 1..block.len() - 1, b.nested(|b| emit(b, result)));
    }
}
