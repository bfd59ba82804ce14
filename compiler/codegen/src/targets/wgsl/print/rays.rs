//! wgpu's ray-tracing pipelines, which have one miss shader, and take a hit group from the instance alone.

use super::extensions::is_before_naga;
use crate::print::{Expr, Printer, Subject};
use slang_base::lists::*;
use slang_ir::{AddressSpace, GlobalId, Inst, Scalar, Stage, TypeKind};

pub fn trace(p: &mut Printer, call: &Inst) -> Expr {
    let [scene, flags, mask, group, stride, miss, origin, least, direction, greatest, payload] = call.args[..] else {
        return p.lacks("such way to trace a ray");
    };
    if [group, stride, miss].iter().any(|&index| p.as_int(index) != Some(0)) {
        return p.lacks("hit group, stride or miss shader but 0 for `TraceRay`");
    }
    let ray = Expr::call("RayDesc", &p.values(&[flags, mask, least, greatest, origin, direction]));
    Expr::call("traceRay", &[p.value(scene), ray, p.address(payload)])
}

/// `wholes` are the globals that stand for the entry point's parameters.
pub fn stage_attributes(p: &mut Printer, stage: Stage, wholes: &[GlobalId]) -> String {
    let name = match stage {
        Stage::AnyHit => "any_hit",
        Stage::ClosestHit => "closest_hit",
        Stage::Miss => "miss",
        _ => return "@ray_generation".to_owned(),
    };
    let payload = match wholes.iter().find(|&&it| p.module.global_space(it) == AddressSpace::IncomingRayPayload) {
        Some(&payload) => p.variable_of(payload),
        None => p.helper("no_payload", Subject::Module, |_, name| format!("var<incoming_ray_payload> {name}: u32;")),
    };
    format!("@{name} @incoming_payload({payload})")
}

/// The part of a hit's attributes that a triangle's barycentrics go to.
pub fn barycentrics_in(p: &mut Printer, attributes: GlobalId) -> Expr {
    let types = &p.module.types;
    let (mut place, mut ty) = (p.globals[&attributes].place.clone(), p.module.global_type(attributes));
    while let (TypeKind::Struct(id), [field]) = (types.kind(ty), types.fields(ty)) {
        (place, ty) = (place.member(p.field_name(id, 0)), field.ty);
    }
    p.blame(p.module.globals[attributes].span);
    match types.kind(ty) {
        _ if is_before_naga(p, 31) => p.lacks("attributes of a hit before wgpu 31"),
        TypeKind::Vector(Scalar::F32, 2) => place,
        _ => p.lacks("attributes of a hit but a triangle's barycentrics"),
    }
}
