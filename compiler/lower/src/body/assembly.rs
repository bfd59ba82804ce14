//! `spirv_asm` blocks, with their Slang operands evaluated.

use crate::body::BodyLowerer;
use crate::codes;
use crate::emit::Emit;
use slang_base::lists::*;
use slang_ir::{AssemblyInst, AssemblyOperand, Op, Scalar, Target, Type, Value};
use slang_sema::{AsmInstruction, AsmOperand, Direction};

impl BodyLowerer<'_, '_> {
    pub fn assembly(&mut self, instructions: &[AsmInstruction], ty: Type) -> Value {
        if self.cx.module.target != Target::SpirV {
            self.cx.error(codes::UNAVAILABLE, "`spirv_asm` is only for SPIR-V; put it in a `__target_switch`");
            return self.b().zero(ty);
        }
        let mut args = Vec::new();
        let mut lowered = Vec::new();
        for instruction in instructions {
            let opcode = instruction
                .opcode
                .as_str()
                .parse()
                .map_or(AssemblyOperand::Word(instruction.opcode), AssemblyOperand::Literal);
            let operands = instruction.operands.iter().mapped(|operand| self.assembly_operand(operand, &mut args));
            lowered.push(AssemblyInst { opcode, operands, span: instruction.span });
        }
        let block = self.cx.module.assembly.push(lowered);
        self.b().emit(Op::Assembly(block), &args, ty)
    }

    fn assembly_operand(&mut self, operand: &AsmOperand, args: &mut Vec<Value>) -> AssemblyOperand {
        let value = match operand {
            AsmOperand::Word(word) => return AssemblyOperand::Word(*word),
            AsmOperand::Id(name) => return AssemblyOperand::Id(*name),
            AsmOperand::Result => return AssemblyOperand::Result,
            AsmOperand::Literal(word) => return AssemblyOperand::Literal(*word),
            AsmOperand::String(text) => return AssemblyOperand::String(*text),
            AsmOperand::Type(ty) => return AssemblyOperand::Type(self.type_here(*ty)),
            AsmOperand::Builtin(name, ty) => return AssemblyOperand::Builtin(*name, self.type_here(*ty)),
            AsmOperand::Flags(flags) => {
                return AssemblyOperand::Flags(flags.iter().mapped(|flag| self.assembly_operand(flag, args)));
            }
            AsmOperand::Immediate(value) => {
                let value = self.concrete(*value);
                return AssemblyOperand::Literal(self.cx.fixed_int(value) as u32);
            }
            AsmOperand::SampledType(texel) => {
                let texel = self.type_here(*texel);
                let scalar = self.cx.module.types.scalar_of(texel).unwrap_or(Scalar::F32);
                return AssemblyOperand::Type(self.cx.module.types.vector(scalar, 4));
            }
            AsmOperand::Value(value) => self.expr(value).value,
            AsmOperand::Address(place) => {
                let place = self.place(place);
                self.reference(place, Direction::Ref, &mut Vec::new())
            }
        };
        args.push(value);
        AssemblyOperand::Argument(args.len() as u32 - 1)
    }
}
