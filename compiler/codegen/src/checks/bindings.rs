//! Refuses resources that one entry point would reach by one binding, and numbers that the target cannot declare.

use crate::codes;
use crate::passes::resources::resource_arrays::flat_length;
use crate::passes::resources::split_resources::RESOURCES_STAND_ALONE;
use crate::passes::{Context, Pass};
use slang_base::Diagnostic;
use slang_base::lists::*;
use slang_ir::{Access, BufferKind, GlobalId, Length, Module, Shape, Slot, Target, Type, TypeKind};

/// It comes after the passes that add bindings, and those that show what is never used.
pub const PASS: Pass = Pass::new("check bindings", run).needs(&[RESOURCES_STAND_ALONE]);

fn run(cx: &mut Context) {
    let module = &cx.module;
    // Few modules have anything wrong even among all that they declare, and that takes no walk to see.
    if faults_among(module, module.globals.handles().into_vec()).is_empty() {
        return;
    }
    for entry in &module.entry_points {
        let used = module.globals_used_by(&module.reachable_from(&[entry.function]));
        faults_among(module, used).into_iter().for_each(|fault| cx.diagnostics.push(fault));
    }
}

fn faults_among(module: &Module, globals: Vec<GlobalId>) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    let mut claims: Vec<Claim> = globals.into_iter().filter_mapped(|global| Claim::of(module, global));
    slang_base::sort_by_key(&mut claims, |claim| (claim.numbering as u8, claim.slot.space, claim.slot.index));
    for (position, claim) in claims.iter().enumerate() {
        let rivals = claims[position + 1..].iter().take_while(|later| claim.reaches(later));
        if let Some(rival) = rivals.into_iter().find(|rival| !can_share(module, claim, rival)) {
            faults.push(clash(module, claim, rival));
        }
        if let Some(problem) = past_limits(module.target, claim.slot) {
            faults.push(Diagnostic::error(codes::NUMBER_PAST_LIMIT, module.globals[claim.global].span, problem));
        }
    }
    faults
}

/// Resources meet only within one of these.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Numbering {
    Descriptors,
    /// Direct3D's `b` registers, or Metal's buffers.
    Buffers,
    /// `t` registers, or Metal's textures.
    Textures,
    /// `u` registers.
    Writable,
    Samplers,
}

/// The numbers that one global takes.
struct Claim {
    global: GlobalId,
    resource: Type,
    numbering: Numbering,
    slot: Slot,
    count: u32,
    is_unbounded: bool,
}

impl Claim {
    fn of(module: &Module, global: GlobalId) -> Option<Claim> {
        let slot = module.slot_of(global)?;
        let ty = module.global_type(global);
        let resource = module.types.innermost(ty);
        let is_unbounded = matches!(module.types.kind(ty), TypeKind::Array(_, Length::Unbounded));
        let is_argument_buffer = is_unbounded && module.target == Target::Msl;
        let numbering = match is_argument_buffer {
            true => Numbering::Buffers,
            false => numbering(module.target, module.types.kind(resource))?,
        };
        let count = match numbering {
            Numbering::Descriptors => 1,
            _ if is_argument_buffer => 1,
            _ if is_unbounded => u32::MAX,
            _ => flat_length(module, ty),
        };
        Some(Claim { global, resource, numbering, slot, count, is_unbounded })
    }

    /// `later` must not start before it.
    fn reaches(&self, later: &Claim) -> bool {
        (self.numbering, self.slot.space) == (later.numbering, later.slot.space)
            && later.slot.index - self.slot.index < self.count
    }
}

/// `None` for what has no binding on this target.
fn numbering(target: Target, resource: TypeKind) -> Option<Numbering> {
    let by_access = |access| if access == Access::Read { Numbering::Textures } else { Numbering::Writable };
    Some(match (target, resource) {
        (Target::Hlsl | Target::Msl, TypeKind::Sampler { .. }) => Numbering::Samplers,
        (Target::Hlsl, TypeKind::Buffer(buffer)) if buffer.kind.is_constant() => Numbering::Buffers,
        (Target::Hlsl, TypeKind::Buffer(buffer)) => by_access(buffer.access),
        (Target::Hlsl | Target::Msl, TypeKind::Texture(texture)) if texture.shape == Shape::SubpassInput => {
            return None;
        }
        (Target::Hlsl, TypeKind::Texture(texture)) => by_access(texture.access),
        (Target::Hlsl, _) | (Target::Msl, TypeKind::Texture(_)) => Numbering::Textures,
        (Target::Msl, _) => Numbering::Buffers,
        (Target::SpirV | Target::Glsl | Target::Cpp, TypeKind::Buffer(buffer))
            if matches!(buffer.kind, BufferKind::PushConstant | BufferKind::ShaderRecord) =>
        {
            return None;
        }
        (Target::SpirV | Target::Glsl | Target::Cpp | Target::Wgsl, _) => Numbering::Descriptors,
    })
}

/// Whether one descriptor can serve both, as a shader may well intend in Vulkan.
fn can_share(module: &Module, first: &Claim, second: &Claim) -> bool {
    if !matches!(module.target, Target::SpirV | Target::Glsl) {
        return false;
    }
    let [first_global, second_global] = [first.global, second.global].map_each(|global| &module.globals[global]);
    // A heap, or a `__DynamicResource` seen as two types, takes descriptors whose type the host chooses for each.
    if first.is_unbounded && second.is_unbounded || first_global.span == second_global.span {
        return true;
    }
    let is_chosen = first_global.annotations.binding.is_some() && second_global.annotations.binding.is_some();
    match (module.types.kind(first.resource), module.types.kind(second.resource)) {
        // The two halves of a combined image and sampler.
        (TypeKind::Texture(texture), TypeKind::Sampler { .. })
        | (TypeKind::Sampler { .. }, TypeKind::Texture(texture)) => {
            texture.access == Access::Read && texture.shape != Shape::Buffer
        }
        // Registers such as `t0` and `u0` meet by accident, but equal bindings are two views of one resource.
        (TypeKind::Buffer(first), TypeKind::Buffer(second)) => {
            is_chosen && first.kind.is_constant() == second.kind.is_constant()
        }
        (TypeKind::Texture(first), TypeKind::Texture(second)) => {
            let descriptor = |it: slang_ir::Texture| (it.access == Access::Read, it.shape == Shape::Buffer);
            is_chosen && descriptor(first) == descriptor(second)
        }
        (TypeKind::Sampler { .. }, TypeKind::Sampler { .. }) => is_chosen,
        (first, second) => is_chosen && first == second,
    }
}

fn clash(module: &Module, first: &Claim, second: &Claim) -> Diagnostic {
    let [earlier, later] = [first.global, second.global].map_each(|global| &module.globals[global]);
    let (earlier, later) = if earlier.span.lo <= later.span.lo { (earlier, later) } else { (later, earlier) };
    let message = format!("`{}` and `{}` are both used, but have one binding", earlier.name, later.name);
    let help = match first.numbering {
        Numbering::Descriptors => {
            "give each its own with `[vk::binding]`; registers such as `t0` and `u0` are one binding here"
        }
        _ => "give each its own `register`",
    };
    Diagnostic::error(codes::OVERLAPPING_BINDINGS, later.span, message)
        .with_note(earlier.span, format!("`{}` is declared here", earlier.name))
        .with_help(help)
}

fn past_limits(target: Target, slot: Slot) -> Option<String> {
    // glslang keeps these in narrow fields.
    const GLSL_SETS: u32 = 63;
    const GLSL_BINDINGS: u32 = 65_535;
    (target == Target::Glsl && (slot.space >= GLSL_SETS || slot.index >= GLSL_BINDINGS))
        .then(|| format!("GLSL has {GLSL_SETS} sets, each of {GLSL_BINDINGS} bindings"))
}
