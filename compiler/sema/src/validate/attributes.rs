//! Where attributes may stand, and what their arguments may be.

use super::sites::{self, Sites};
use crate::{Attribute, AttributeArg, DeclId, DeclKind, Program, Ty, codes};
use slang_base::{Code, Stage};
use slang_syntax::ast::{self, ModifierKind};
use std::ops::RangeInclusive;

/// Where a built-in attribute may stand, and how many arguments it takes.
fn form_of(name: &str) -> Option<(Sites, RangeInclusive<usize>)> {
    use sites::*;
    const ENTRY: Sites = FUNCTION | METHOD;
    Some(match name {
        "shader"
        | "Shader"
        | "domain"
        | "instance"
        | "maxtessfactor"
        | "maxvertexcount"
        | "outputcontrolpoints"
        | "outputtopology"
        | "partitioning"
        | "patchconstantfunc"
        | "RootSignature" => (ENTRY, 1..=1),
        "rust_instance" => (STRUCT | PARAMETER, 0..=0),
        "rust_format" => (FIELD | PARAMETER, 1..=1),
        "rust_dynamic_offset" | "rust_unfilterable" => (GLOBAL | FIELD | PARAMETER, 0..=0),
        "rust_count" => (GLOBAL | FIELD | PARAMETER | ENTRY, 1..=1),
        "numthreads" | "NumThreads" | "WaveSize" => (ENTRY, 1..=3),
        "earlydepthstencil"
        | "DerivativeGroupLinear"
        | "DerivativeGroupQuad"
        | "MaximallyReconverges"
        | "QuadDerivatives"
        | "RequireFullQuads"
        | "Shader64BitIndexing"
        | "spv_target_env_1_3"
        | "noRefInline"
        | "AutoPyBindCUDA"
        | "CUDADeviceExport"
        | "CudaDeviceExport"
        | "CUDAHost"
        | "CudaHost"
        | "CUDAKernel"
        | "CudaKernel"
        | "TorchEntryPoint" => (ENTRY, 0..=0),
        "DllExport" | "DllImport" | "vk_spirv_instruction" => (ENTRY, 0..=2),
        "ForceInline"
        | "noinline"
        | "mutating"
        | "constref"
        | "NoDiscard"
        | "NoDiffThis"
        | "NoSideEffect"
        | "NonUniformReturn"
        | "PreferCheckpoint"
        | "ForwardDifferentiable" => (CODE, 0..=0),
        "Differentiable" | "BackwardDifferentiable" | "PreferRecompute" => (CODE, 0..=1),
        "ForwardDerivative"
        | "ForwardDerivativeOf"
        | "BackwardDerivative"
        | "BackwardDerivativeOf"
        | "PrimalSubstitute"
        | "PrimalSubstituteOf"
        | "OverloadRank" => (CODE, 1..=1),
        "nonmutating" => (ACCESSOR, 0..=0),

        "Flags" | "UnscopedEnum" => (ENUM, 0..=0),
        "anyValueSize" | "COM" => (INTERFACE, 1..=1),
        "Specialize" => (INTERFACE, 0..=0),
        "raypayload" => (STRUCT, 0..=0),
        "open" | "sealed" | "PyExport" | "RequirePrelude" => (TYPE, 0..=2),

        "push_constant"
        | "vk_push_constant"
        | "shader_record"
        | "vk_shader_record"
        | "SpecializationConstant"
        | "vk_specialization_constant"
        | "disable_array_flattening"
        | "std140"
        | "std430"
        | "scalar"
        | "vk_aliased_pointer"
        | "vk_restrict_pointer" => (VARIABLE, 0..=0),
        "format"
        | "vk_image_format"
        | "vk_constant_id"
        | "vk_index"
        | "vk_input_attachment_index"
        | "vk_location"
        | "DerivativeMember" => (VARIABLE, 1..=1),
        "vk_offset" => (FIELD, 1..=1),

        "unroll" | "ForceUnroll" => (LOOP, 0..=1),
        "MaxIters" => (LOOP, 1..=1),
        "loop" | "fastopt" | "allow_uav_condition" => (LOOP, 0..=0),
        "branch" => (IF | SWITCH, 0..=0),
        "flatten" => (IF, 0..=0),
        "call" | "forcecase" => (SWITCH, 0..=0),

        "vk_binding" | "gl_binding" | "RemovedSince" => (DECLARATION, 1..=2),
        "deprecated" | "allow" | "KnownBuiltin" | "require" => (DECLARATION, 1..=usize::MAX),
        "builtin"
        | "TreatAsDifferentiable"
        | "MaybeDifferentiable"
        | "HasTrivialForwardDerivative"
        | "ExperimentalModule" => (DECLARATION, 0..=0),
        _ => return None,
    })
}

/// Whether it is a name such as `rgba8`, `r32f` or `rg16_snorm`.
fn is_image_format(name: &str) -> bool {
    let name = name.replace('_', "");
    let sized = |channels: &str| {
        let encoding = name.strip_prefix(channels)?.strip_prefix(['8', '1', '3', '6'])?;
        Some(["", "f", "i", "ui", "snorm"].contains(&encoding.trim_start_matches(['2', '4', '6'])))
    };
    ["r", "rg", "rgba", "bgra"].into_iter().any(|channels| sized(channels) == Some(true))
        || ["r11fg11fb10f", "r11g11b10f", "rgb10a2", "rgb10a2ui", "unknown"].contains(&name.as_str())
}

impl Program {
    pub(crate) fn check_statement_attributes(&mut self, statement: &ast::Stmt) {
        self.check_attribute_forms(&statement.attributes, sites::site_of_statement(statement));
    }

    pub(super) fn check_attribute_forms(&mut self, attributes: &[ast::Attribute], site: Sites) {
        for written in attributes {
            let (name, span) = (written.name.symbol, written.span);
            let user_defined = self.attribute_definition(name).map(|definition| self.usage_of(definition));
            match user_defined.map(|sites| (sites, 0..=usize::MAX)).or_else(|| form_of(name.as_str())) {
                Some((sites, _)) if sites & site == 0 => {
                    let message = format!("`[{name}]` belongs on {}", sites::describe(sites));
                    self.error(codes::MISPLACED_ATTRIBUTE, span, message);
                }
                Some((_, counts)) if !counts.contains(&written.args.len()) => {
                    let message = format!("`[{name}]` does not take {} arguments", written.args.len());
                    self.error(codes::ATTRIBUTE_ARGUMENT_COUNT, span, message);
                }
                None if !name.as_str().starts_with("__") => {
                    self.warning(codes::UNKNOWN_ATTRIBUTE, span, format!("`[{name}]` is unknown, and has no effect"));
                }
                _ => {}
            }
        }
    }

    /// What the `[__AttributeUsage]`s of a user's attribute allow.
    fn usage_of(&mut self, definition: DeclId) -> Sites {
        let syntax = self.decls[definition].syntax.clone();
        let usages = syntax.attributes.iter().filter(|usage| usage.name.symbol.as_str() == "__AttributeUsage");
        usages.flat_map(|usage| &usage.args).fold(0, |allowed, target| {
            let target = self.within(definition, |program| program.generic_argument(target));
            // The cases of the library's `_AttributeTargets`.
            allowed
                | match self.types.as_int(target) {
                    Some(1) => sites::STRUCT,
                    Some(2) => sites::VARIABLE & !sites::PARAMETER,
                    Some(3) => sites::CODE,
                    Some(4) => sites::PARAMETER,
                    _ => sites::DECLARATION,
                }
        })
    }

    pub(super) fn check_attributes(&mut self, id: DeclId) {
        let syntax = self.decls[id].syntax.clone();
        if syntax.attributes.is_empty() || self.decls[id].kind == DeclKind::EnumCase {
            return;
        }
        self.check_attribute_forms(&syntax.attributes, self.site_of(id));
        for (position, written) in syntax.attributes.iter().enumerate() {
            let name = written.name.symbol.as_str();
            let follows = |other: &str| {
                syntax.attributes[..position].iter().any(|it| it.name.symbol.as_str().eq_ignore_ascii_case(other))
            };
            let clashes = match name {
                "numthreads" | "NumThreads" => follows(name),
                "DerivativeGroupQuad" => follows("DerivativeGroupLinear"),
                "DerivativeGroupLinear" => follows("DerivativeGroupQuad"),
                "UnscopedEnum" => syntax.has(ModifierKind::EnumClass),
                "vk_push_constant" | "push_constant" => self.decls[id].is_specialization_constant(),
                _ => false,
            };
            if clashes {
                let message = format!("`[{name}]` repeats or contradicts something else on this declaration");
                self.error(codes::DUPLICATE_MODIFIER, written.span, message);
            } else if name == "require" {
                self.needs.requiring.insert(self.decls[id].module);
                self.check_capabilities(&written.args, written.span);
            } else if name == "deprecated"
                && written.args.iter().any(|arg| !matches!(arg.kind, ast::ExprKind::String(_)))
            {
                self.error(codes::EXPECTED_STRING, written.span, "`[deprecated]` needs a message in quotes");
            } else if name == "__AttributeUsage" {
                self.usage_of(id);
            } else if name == "NoDiscard" && self.decls[id].is_callable() && self.signature(id).result == Ty::VOID {
                self.error(codes::MISPLACED_ATTRIBUTE, syntax.span, "`[NoDiscard]` needs a result to be used");
            }
        }
        for attribute in self.attributes(id, &syntax).iter().filter(|attribute| !attribute.user_defined) {
            if let Some((code, need)) = self.unmet_need(attribute) {
                self.error(code, attribute.span, format!("`[{}]` needs {need}", attribute.name));
            }
        }
    }

    /// What the attribute's arguments should be, if they are not.
    fn unmet_need(&self, attribute: &Attribute) -> Option<(Code, &'static str)> {
        let all_ints = |test: fn(i64) -> bool| {
            attribute.args.iter().all(|arg| match arg {
                AttributeArg::Int(value) => self.types.as_int(*value).is_none_or(test),
                _ => false,
            })
        };
        let text = match attribute.args.first()? {
            AttributeArg::Text(text) => text.as_str(),
            _ => "",
        };
        let (holds, code, need) = match attribute.name.as_str().to_ascii_lowercase().as_str() {
            "numthreads" => (all_ints(|size| size >= 1), codes::INVALID_ATTRIBUTE, "sizes of at least 1"),
            "wavesize" => (
                all_ints(|size| [4, 8, 16, 32, 64, 128].contains(&size)),
                codes::INVALID_ATTRIBUTE,
                "a power of two from 4 to 128",
            ),
            "anyvaluesize" => {
                (all_ints(|size| (0..=0x7fff).contains(&size)), codes::INVALID_ATTRIBUTE, "a size from 0 to 32767")
            }
            "com" => (text.bytes().filter(u8::is_ascii_hexdigit).count() == 32, codes::INVALID_COM, "a GUID"),
            "format" | "vk_image_format" => {
                (is_image_format(text), codes::UNKNOWN_IMAGE_FORMAT, "an image format, such as \"rgba8\" or \"r32f\"")
            }
            "shader" => (
                Stage::from_name(text).is_some(),
                codes::UNKNOWN_STAGE,
                "the name of a stage, such as \"vertex\", \"fragment\" or \"compute\"",
            ),
            _ => return None,
        };
        (!holds).then_some((code, need))
    }
}
