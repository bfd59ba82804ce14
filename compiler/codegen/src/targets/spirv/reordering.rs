//! Chooses between the two extensions that have hit objects. A module can use only one.

use super::Writer;
use super::grammar::{Capability, Op, StorageClass, Word};
use crate::Options;
use slang_base::Symbol;
use slang_base::lists::*;
use slang_ir::{AssemblyOperand, Form, Module, TypeKind};

#[derive(Clone, Copy, PartialEq)]
pub enum Reordering {
    CrossVendor,
    Nvidia,
}

fn is_about_reordering(instruction: &str) -> bool {
    instruction.contains("OpHitObject") || instruction.contains("OpReorderThread")
}

impl Reordering {
    /// As slangc does: NVIDIA's only if it is asked for, or if an instruction of theirs is named.
    pub fn of(module: &Module, options: &Options) -> Reordering {
        let is_nvidia = |name: Symbol| name.as_str().ends_with("NV") && is_about_reordering(name.as_str());
        let is_named = || {
            let lines = module.assembly.iter().flat_map(|(_, block)| block);
            lines.any(|line| matches!(line.opcode, AssemblyOperand::Word(name) if is_nvidia(name)))
                || module.functions.iter().filter_map(|(_, function)| function.intrinsic()).any(
|intrinsic| matches!(&intrinsic.form, Form::Instruction(instruction) if is_nvidia(instruction.name)))
        };
        if options.nvidia_reordering || module.types.any(|kind| kind == TypeKind::HitObject) && is_named() {
            Reordering::Nvidia
        } else {
            Reordering::CrossVendor
        }
    }

    pub fn attribute_class(self) -> StorageClass {
        if self == Reordering::Nvidia {
            StorageClass::HitObjectAttributeNV
        } else {
            StorageClass::HitObjectAttributeEXT
        }
    }

    /// The chosen extension's name for an instruction of the library, and the operand that it lacks, if any.
    pub fn instruction(self, name: &'static str) -> (&'static str, Option<usize>) {
        const RAY_FLAGS: usize = 1;
        match name.strip_suffix("EXT").filter(|stem| self == Reordering::Nvidia && is_about_reordering(stem)) {
            Some(stem) => {
                (Symbol::new(&format!("{stem}NV")).as_str(), stem.contains("RecordMiss").then_some(RAY_FLAGS))
            }
            None => (name, None),
        }
    }
}

impl Writer<'_> {
    pub(super) fn hit_object_type(&mut self) -> Word {
        let (capability, op) = match self.reordering {
            Reordering::CrossVendor => (Capability::ShaderInvocationReorderEXT, Op::TypeHitObjectEXT),
            Reordering::Nvidia => (Capability::ShaderInvocationReorderNV, Op::TypeHitObjectNV),
        };
        self.out.require(capability);
        self.out.intern_type(op, &[])
    }
}
