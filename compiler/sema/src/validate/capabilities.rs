//! `[require]`: the targets and stages that a declaration is for.
//!
//! Only those two are tracked. Versions and extensions need no asking for: each back end declares what it uses.

use crate::{DeclId, Program, codes};
use slang_base::{Span, Stage, Target};
use slang_syntax::ast::{self, BinaryOp};

/// Sets of targets and of stages, one bit each.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Support {
    targets: u32,
    stages: u32,
}

const ANYWHERE: Support = Support { targets: !0, stages: !0 };
/// CUDA, and any other target that we do not have.
const FOREIGN: u32 = 1 << 16;

fn bit(target: Target) -> u32 {
    1 << target as u32
}

/// The names of sets of features, such as `subgroup_vote`, start with one of these.
const FEATURES: &str = "\
    any_ appendstructuredbuffer atomic bfloat breakpoint bufferreference byteaddressbuffer callable compute \
    consumestructuredbuffer cooperative descriptor_ dispatch domain domainhull fp8 fragment geometry \
    getattributeatvertex helper_lane higherorder hull image_ int64 implicit_derivatives memorybarrier mem_model \
    meshshading motionblur node nonuniform nvapi pack_vector printf quad_control raygen rayquery raytracing \
    rwstructuredbuffer ser shader structuredbuffer subgroup subpass texture textual vk_mem_model wave workgroup_size \
    DX_ anyhit closesthit intersection abort amplification tensor_ dxil";

/// `None` for a name that is no capability.
fn support_of(name: &str) -> Option<Support> {
    let name = name.trim_start_matches('_');
    if let Some(stage) = Stage::from_name(name) {
        return Some(Support { stages: 1 << stage as u32, ..ANYWHERE });
    }
    let target = |word: &str| match word {
        "spirv" => Some(bit(Target::SpirV)),
        "glsl" => Some(bit(Target::Glsl)),
        "hlsl" => Some(bit(Target::Hlsl)),
        "metal" => Some(bit(Target::Msl)),
        "wgsl" => Some(bit(Target::Wgsl)),
        "cpp" => Some(bit(Target::Cpp)),
        "c" | "cuda" | "llvm" | "slangvm" => Some(FOREIGN),
        _ => None,
    };
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
    let targets = match name.split('_').map(target).collect::<Option<Vec<_>>>() {
        Some(listed) => listed.into_iter().fold(0, |all, one| all | one),
        None if starts(&["spirv_", "SPIRV_", "spv", "SPV_"]) => bit(Target::SpirV),
        None if starts(&["GL_", "GLSL_", "glsl_"]) => bit(Target::Glsl) | bit(Target::SpirV),
        None if starts(&["hlsl_"]) => bit(Target::Hlsl),
        None if starts(&["metallib", "METAL_"]) => bit(Target::Msl),
        None if starts(&["cuda_", "optix"]) => FOREIGN,
        None if starts(&["sm_", "default"]) || FEATURES.split(' ').any(|feature| name.starts_with(feature)) => !0,
        None => return None,
    };
    Some(Support { targets, ..ANYWHERE })
}

/// All that is listed or added together must hold at once; `|` gives alternatives.
fn support_of_expr(syntax: &ast::Expr, unknown: &mut Vec<ast::Name>) -> Support {
    match &syntax.kind {
        ast::ExprKind::Name(symbol) => support_of(symbol.as_str()).unwrap_or_else(|| {
            unknown.push(ast::Name { symbol: *symbol, span: syntax.span });
            ANYWHERE
        }),
        ast::ExprKind::Binary(op, left, right) => {
            let (a, b) = (support_of_expr(left, unknown), support_of_expr(right, unknown));
            if *op == BinaryOp::BitOr {
                Support { targets: a.targets | b.targets, stages: a.stages | b.stages }
            } else {
                both(a, b)
            }
        }
        _ => ANYWHERE,
    }
}

fn both(a: Support, b: Support) -> Support {
    Support { targets: a.targets & b.targets, stages: a.stages & b.stages }
}

fn support_of_all(args: &[ast::Expr], unknown: &mut Vec<ast::Name>) -> Support {
    args.iter().map(|arg| support_of_expr(arg, unknown)).fold(ANYWHERE, both)
}

impl Program {
    pub(crate) fn check_capabilities(&mut self, args: &[ast::Expr], span: Span) {
        let mut unknown = Vec::new();
        let support = support_of_all(args, &mut unknown);
        unknown.into_iter().for_each(|name| self.check_capability_name(name));
        if support.targets == 0 || support.stages == 0 {
            self.error(
                codes::IMPOSSIBLE_CAPABILITY,
                span,
                "these cannot all hold at once; write one `[require]` for each alternative",
            );
        }
    }

    /// A label of `__target_switch` or `__stage_switch`.
    pub(crate) fn check_case_name(&mut self, name: ast::Name, by_stage: bool) {
        if by_stage && name.symbol.as_str() != "default" && Stage::from_name(name.symbol.as_str()).is_none() {
            return self.error(codes::UNKNOWN_STAGE, name.span, format!("`{}` is not a stage", name.symbol));
        }
        if !by_stage && Stage::from_name(name.symbol.as_str()).is_some() {
            return self.error(codes::STAGE_IN_TARGET_SWITCH, name.span, "a stage is chosen by `__stage_switch`");
        }
        self.check_capability_name(name);
    }

    fn check_capability_name(&mut self, name: ast::Name) {
        if support_of(name.symbol.as_str()).is_none() {
            self.error(codes::UNKNOWN_CAPABILITY, name.span, format!("`{}` is not a capability", name.symbol));
        }
    }

    /// Whether the declaration, or one around it, has a `[require]`.
    pub fn has_requirements(&self, id: DeclId) -> bool {
        self.ancestors(id).any(|outer| self.decls[outer].has_attribute("require"))
    }

    /// Whether one of the `[require]`s on or around the declaration allows this.
    pub fn is_available(&self, id: DeclId, target: Target, stage: Option<Stage>) -> bool {
        let attributes = self.ancestors(id).flat_map(|outer| &self.decls[outer].syntax.attributes);
        attributes.filter(|attribute| attribute.name.symbol.as_str() == "require").any(|attribute| {
            let support = support_of_all(&attribute.args, &mut Vec::new());
            support.targets & bit(target) != 0 && stage.is_none_or(|stage| support.stages & 1 << stage as u32 != 0)
        })
    }
}
