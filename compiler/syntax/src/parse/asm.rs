//! `spirv_asm` blocks. Which opcodes exist and what they take is checked later, against the grammar.

use super::Parser;
use crate::ast::{AsmInstruction, AsmOperand, AsmOperandKind, ExprKind, Name};
use crate::literal;
use crate::token::Kind;

impl Parser<'_> {
    pub(super) fn spirv_asm(&mut self) -> ExprKind {
        let (open, mut instructions) = (self.at, Vec::new());
        if !self.expect(Kind::LBrace) {
            return ExprKind::Error;
        }
        while !self.is(Kind::RBrace) && !self.lost {
            instructions.push(self.asm_instruction());
            if !self.eat(Kind::Semicolon) {
                break;
            }
        }
        if self.lost || !self.expect(Kind::RBrace) {
            self.at = self.after_group(open).unwrap_or(self.end);
            return ExprKind::Error;
        }
        ExprKind::SpirvAsm(instructions)
    }

    fn asm_instruction(&mut self) -> AsmInstruction {
        let (mut result, mut result_type) = (None, None);
        if self.is(Kind::Percent) || matches!(self.peek(1).kind, Kind::Colon | Kind::Eq) {
            result = Some(self.asm_operand());
            result_type = self.eat(Kind::Colon).then(|| self.asm_operand());
            self.expect(Kind::Eq);
        }
        let opcode = self.asm_word();
        let mut operands = Vec::new();
        while !matches!(self.token().kind, Kind::Semicolon | Kind::RBrace) && !self.lost {
            let mut operand = self.asm_operand();
            if self.is(Kind::Pipe) {
                let span = operand.span;
                let mut flags = vec![operand];
                while self.eat(Kind::Pipe) {
                    flags.push(self.asm_operand());
                }
                operand = AsmOperand { kind: AsmOperandKind::Or(flags), span };
            }
            operands.push(operand);
        }
        AsmInstruction { result, result_type, opcode, operands }
    }

    /// A name or a number.
    fn asm_word(&mut self) -> Name {
        if self.is(Kind::Number) {
            let token = self.bump();
            return Name { symbol: token.symbol(), span: token.span };
        }
        self.name()
    }

    fn asm_operand(&mut self) -> AsmOperand {
        let token = self.token();
        let kind = match token.kind {
            Kind::Percent | Kind::Dollar | Kind::DollarDollar | Kind::Amp | Kind::Bang => {
                self.at += 1;
                match token.kind {
                    Kind::Percent => AsmOperandKind::Id(self.asm_word().symbol),
                    Kind::Dollar => AsmOperandKind::Value(self.postfix()),
                    Kind::DollarDollar if self.is(Kind::LParen) => AsmOperandKind::Type(self.parenthesized(Self::ty)),
                    Kind::DollarDollar => AsmOperandKind::Type(self.single_type()),
                    Kind::Amp => AsmOperandKind::Address(self.postfix()),
                    _ => AsmOperandKind::Immediate(self.postfix()),
                }
            }
            Kind::String => AsmOperandKind::String(self.quoted()),
            Kind::Number | Kind::Minus => {
                let negative = self.eat(Kind::Minus);
                let word = self.asm_word().symbol;
                match literal::number(word.as_str()) {
                    Ok(ExprKind::Int { value, .. }) => {
                        AsmOperandKind::Int(if negative { value.wrapping_neg() } else { value })
                    }
                    Ok(ExprKind::Float { value, .. }) => AsmOperandKind::Float(if negative { -value } else { value }),
                    // An enumerant such as `2D`.
                    _ => AsmOperandKind::Word(word),
                }
            }
            _ => self.named_asm_operand(),
        };
        AsmOperand { kind, span: token.span }
    }

    fn named_asm_operand(&mut self) -> AsmOperandKind {
        let name = self.name();
        match name.symbol.as_str() {
            "result" => AsmOperandKind::Result,
            _ if !self.is(Kind::LParen) => AsmOperandKind::Word(name.symbol),
            "builtin" => self.parenthesized(|parser| {
                let builtin = parser.name();
                parser.expect(Kind::Colon);
                AsmOperandKind::Builtin(builtin, parser.ty())
            }),
            _ => AsmOperandKind::Helper(name, self.parenthesized(Self::assignment)),
        }
    }
}
