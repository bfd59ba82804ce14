//! `spirv_asm` blocks. Only their Slang operands are checked here; the back end knows SPIR-V's grammar.

use super::BodyChecker;
use crate::{AsmInstruction, AsmOperand, Expr, ExprKind, Ty, codes};
use slang_base::Span;
use slang_base::lists::*;
use slang_syntax::ast::{self, AsmOperandKind};
use std::rc::Rc;

impl BodyChecker<'_> {
    pub(super) fn check_assembly(&mut self, instructions: &[ast::AsmInstruction], span: Span) -> Expr {
        let mut checked = Vec::new();
        let mut ty = Ty::VOID;
        for instruction in instructions {
            let written = instruction.result_type.iter().chain(&instruction.result).chain(&instruction.operands);
            let operands: Vec<AsmOperand> = written.mapped(|operand| self.assembly_operand(operand));
            match &operands[..] {
                [AsmOperand::Type(result), AsmOperand::Result, ..] => ty = *result,
                [AsmOperand::Result, ..] | [_, AsmOperand::Result, ..] => {
                    self.db.error(
                        codes::ASSEMBLY,
                        instruction.opcode.span,
                        "`result` needs a Slang type, written `$$T`",
                    );
                }
                _ => {}
            }
            checked.push(AsmInstruction { opcode: instruction.opcode.symbol, operands, span: instruction.opcode.span });
        }
        self.check_assembly_ids(instructions);
        Expr::new(ExprKind::Assembly(Rc::new(checked)), ty, span)
    }

    /// An id that appears only once, and not as a result, is defined nowhere.
    fn check_assembly_ids(&mut self, instructions: &[ast::AsmInstruction]) {
        let is_id = |operand: &ast::AsmOperand, name| matches!(operand.kind, AsmOperandKind::Id(id) if id == name);
        for (position, instruction) in instructions.iter().enumerate() {
            let is_result = |operand: &&ast::AsmOperand| matches!(operand.kind, AsmOperandKind::Result);
            if let Some(misplaced) = instruction.result.iter().chain(&instruction.operands).find(is_result)
                && position + 1 != instructions.len()
            {
                self.db.error(codes::ASSEMBLY, misplaced.span, "only the last instruction can give `result`");
            }
            if let Some(ast::AsmOperand { kind: AsmOperandKind::Id(name), span }) = instruction.result
                && instructions[..position]
                    .iter()
                    .flat_map(|earlier| &earlier.result)
                    .any(|earlier| is_id(earlier, name))
            {
                self.db.error(codes::DUPLICATE_ASSEMBLY_ID, span, format!("`%{name}` is already defined"));
            }
            for operand in instruction.operands.iter().skip(if instruction.result.is_some() { 0 } else { 2 }) {
                let AsmOperandKind::Id(name) = operand.kind else { continue };
                let mentions = instructions.iter().flat_map(|other| other.result.iter().chain(&other.operands));
                if mentions.count_where(|other| is_id(other, name)) == 1 {
                    self.db.error(codes::UNDEFINED_ASSEMBLY_ID, operand.span, format!("`%{name}` is not defined"));
                }
            }
        }
    }

    fn assembly_operand(&mut self, operand: &ast::AsmOperand) -> AsmOperand {
        match &operand.kind {
            AsmOperandKind::Word(word) => AsmOperand::Word(*word),
            AsmOperandKind::Id(name) => AsmOperand::Id(*name),
            AsmOperandKind::Result => AsmOperand::Result,
            AsmOperandKind::Int(value) => {
                if u32::try_from(*value).is_err() && i32::try_from(*value as i64).is_err() {
                    self.db.error(codes::TYPE_MISMATCH, operand.span, "a literal in `spirv_asm` has 32 bits");
                }
                AsmOperand::Literal(*value as u32)
            }
            AsmOperandKind::Float(value) => AsmOperand::Literal((*value as f32).to_bits()),
            AsmOperandKind::String(text) => AsmOperand::String(slang_base::Symbol::new(text)),
            AsmOperandKind::Value(value) => AsmOperand::Value(self.check_expr(value)),
            AsmOperandKind::Address(place) => {
                let place = self.check_expr(place);
                self.mark_written(&place);
                AsmOperand::Address(place)
            }
            AsmOperandKind::Type(ty) => AsmOperand::Type(self.check_type(ty)),
            AsmOperandKind::Immediate(value) => AsmOperand::Immediate(self.generic_argument(value)),
            AsmOperandKind::Or(flags) => AsmOperand::Flags(flags.iter().mapped(|flag| self.assembly_operand(flag))),
            AsmOperandKind::Builtin(name, ty) => AsmOperand::Builtin(name.symbol, self.check_type(ty)),
            AsmOperandKind::Helper(name, ty) if name.symbol.as_str() == "__sampledType" => {
                AsmOperand::SampledType(self.check_type(ty))
            }
            AsmOperandKind::Helper(name, _) => {
                self.db.error(
                    codes::NOT_SUPPORTED,
                    name.span,
                    format!("`{}` is not supported in `spirv_asm`", name.symbol),
                );
                AsmOperand::Literal(0)
            }
        }
    }
}
