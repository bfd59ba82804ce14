//! What automatic differentiation needs from the checker.

use crate::functions::Implementation;
use crate::places::{Place, Val};
use crate::{Lowerer, codes};
use slang_ir::{BinaryOp, Op, Type, Value};
use slang_sema::{Callee, Signature, Ty};

#[derive(Default)]
pub(crate) struct Derivatives {}

impl Lowerer<'_> {
    /// `callee` has derivatives, and `signature` is the derivative's.
    pub fn call_derivative(
        &mut self,
        _callee: Callee,
        _implementation: Implementation,
        signature: &Signature,
        _args: Vec<Place>,
    ) -> Val {
        self.fail(codes::NOT_SUPPORTED, "automatic differentiation is not supported", signature.result)
    }

    /// Whether it lowered anything new.
    pub fn extend_derivatives(&mut self) -> bool {
        let Derivatives {} = self.derivatives;
        false
    }

    pub fn without_derivative(&mut self, value: Value) -> Value {
        let ty = self.b().type_of(value);
        if ty == Type::VOID || matches!(value, Value::Const(_)) {
            value
        } else {
            self.b().emit(Op::Detach, vec![value], ty)
        }
    }

    /// `dzero` or `dadd` of a differential type.
    pub fn differential_method(&mut self, name: &str, ty: Ty, args: &[Val]) -> Val {
        let interface = self.program.library_decl("IDifferentiable");
        let method = self.program.decls[interface]
            .members
            .iter()
            .copied()
            .find(|&member| self.program.decls[member].name.as_str() == name);
        let callee = Callee::new(method.unwrap_or(interface), self.program.types.list(&[ty]));
        let result = self.call(callee, args.iter().copied().map(Place::Value).collect(), None);
        self.adapt(result, ty)
    }

    /// The `dzero` of a type that defines none.
    pub fn differential_zero(&mut self, ty: Ty) -> Val {
        self.part_by_part("dzero", ty, &[]).unwrap_or_else(|| self.zero(ty))
    }

    /// The `dadd` of a type that defines none.
    pub fn differential_sum(&mut self, a: Val, b: Val) -> Val {
        self.part_by_part("dadd", a.ty, &[a, b])
            .unwrap_or_else(|| Val { value: self.b().binary(BinaryOp::Add, a.value, b.value), ty: a.ty })
    }

    /// `None` for a number.
    fn part_by_part(&mut self, method: &str, ty: Ty, args: &[Val]) -> Option<Val> {
        if self.program.numeric(ty).is_some() || self.is_dynamic(ty) {
            return None;
        }
        let (lowered, mut parts) = (self.lower_type(ty), Vec::new());
        for (part, index) in self.part_types(ty).into_iter().zip(0..) {
            let args: Vec<Val> =
                args.iter().map(|arg| Val { value: self.b().part(arg.value, index), ty: part }).collect();
            let is_tracked = self.program.differential(part) == Some(part);
            parts.push(if is_tracked {
                self.differential_method(method, part, &args).value
            } else {
                self.zero(part).value
            });
        }
        Some(Val { value: self.b().construct(lowered, parts), ty })
    }
}
