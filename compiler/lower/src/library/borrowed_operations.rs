//! `__intrinsic_op(name)`, by which a user's prototype borrows an instruction of slangc's own IR.

use crate::body::{BodyLowerer, Place, Val};
use crate::codes;
use crate::emit::Emit;
use crate::library::text_arg;
use slang_base::Symbol;
use slang_base::lists::*;
use slang_ir::{BinaryOp, UnaryOp, Value};
use slang_sema::{DeclId, Ty};

const BINARY: [(&str, BinaryOp); 17] = {
    use BinaryOp::*;
    [
        ("add", Add),
        ("sub", Subtract),
        ("mul", Multiply),
        ("div", Divide),
        ("irem", Remainder),
        ("frem", Remainder),
        ("shl", ShiftLeft),
        ("shr", ShiftRight),
        ("and", And),
        ("or", Or),
        ("xor", Xor),
        ("cmpEQ", Equal),
        ("cmpNE", NotEqual),
        ("cmpLT", Less),
        ("cmpLE", LessEqual),
        ("cmpGT", Greater),
        ("cmpGE", GreaterEqual),
    ]
};

impl BodyLowerer<'_, '_> {
    /// `None` if the function borrows none.
    pub fn borrowed_operation(&mut self, decl: DeclId, args: &[Place], ty: Ty) -> Option<Val> {
        let name = Symbol::new(text_arg(self.cx.program.decls[decl].attribute("__intrinsic_op")?, 0)?);
        let values: Vec<Value> = args.iter().mapped(|arg| self.load(arg).value);
        Some(Val { value: self.apply_borrowed(name.as_str(), &values, ty), ty })
    }

    fn apply_borrowed(&mut self, name: &str, values: &[Value], result: Ty) -> Value {
        let ty = self.cx.lower_type(result);
        let types = values.iter().mapped(|&value| self.b().type_of(value));
        let is_arithmetic = types.iter().all(|&it| it == types[0] && self.cx.module.types.scalar_of(it).is_some());
        let binary = BINARY.iter().find(|entry| entry.0 == name).map(|entry| entry.1);
        let value = match (name, binary, values) {
            (_, Some(op), &[left, right]) if is_arithmetic => self.binary(op, left, right),
            ("neg", _, &[operand]) if is_arithmetic => self.b().unary(UnaryOp::Negate, operand),
            ("not" | "bitnot", _, &[operand]) if is_arithmetic => self.b().unary(UnaryOp::Not, operand),
            ("bitCast", _, &[operand]) => self.bit_cast(operand, ty, true),
            _ => {
                let message = format!("`__intrinsic_op({name})` is not supported for these arguments; write a body");
                return self.cx.fail(codes::NOT_SUPPORTED, message, result).value;
            }
        };
        self.convert_value(value, ty)
    }
}
