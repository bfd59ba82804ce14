//! How a copy of a function rebuilds an argument that cannot be passed.

use slang_base::lists::*;
use slang_ir::{AddressSpace, Builder, Op, TextureOp, Type, Value};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Recipe {
    /// A global or a constant.
    Fixed(Value),
    /// The copy's next parameter.
    Passed(Type),
    /// A pointer that an earlier argument has passed as this parameter.
    Shared(u32),
    Apply(Op, Type, Vec<Recipe>),
}

impl Recipe {
    pub fn pass(b: &Builder, value: Value, passed: &mut Vec<Value>) -> Recipe {
        let is_place = b.module.types.is_place(b.type_of(value));
        if let Some(earlier) = passed.iter().position(|&earlier| is_place && earlier == value) {
            return Recipe::Shared(earlier as u32);
        }
        passed.push(value);
        Recipe::Passed(b.type_of(value))
    }

    /// Follows a pointer or resource back to a global, a variable or a device pointer. Indices are passed.
    pub fn trace(b: &Builder, value: Value, passed: &mut Vec<Value>) -> Recipe {
        let types = &b.module.types;
        let is_resource = types.is_resource(types.innermost(b.type_of(value)));
        let inst = match (value, b.draft.function.inst(value)) {
            (Value::Global(_), _) => return Recipe::Fixed(value),
            (_, Some(inst)) => inst,
            _ => return Recipe::pass(b, value, passed),
        };
        let is_step = match inst.op {
            Op::FieldPointer(_) | Op::ElementPointer | Op::BufferPointer | Op::CounterPointer | Op::BytePointer => true,
            Op::Texture(TextureOp::TexelPointer, _) => true,
            Op::Load => is_resource && b.space_of(inst.args[0]) != Some(AddressSpace::Function),
            Op::Element | Op::NonUniform => is_resource,
            _ => false,
        };
        if !is_step {
            return Recipe::pass(b, value, passed);
        }
        let mut operands = vec![Recipe::trace(b, inst.args[0], passed)];
        let picks_resource = types.is_resource(types.innermost(types.pointee(inst.ty)));
        for &index in &inst.args[1..] {
            let is_fixed = picks_resource && matches!(index, Value::Const(_));
            operands.push(if is_fixed { Recipe::Fixed(index) } else { Recipe::pass(b, index, passed) });
        }
        Recipe::Apply(inst.op, inst.ty, operands)
    }

    /// What its path starts from.
    pub fn root(&self) -> &Recipe {
        match self {
            Recipe::Apply(_, _, operands) => operands[0].root(),
            _ => self,
        }
    }

    /// Visits the types of the parameters that it takes, and whether each is the root of its path.
    pub fn for_each_passed(&self, is_root: bool, visit: &mut impl FnMut(Type, bool)) {
        match self {
            Recipe::Fixed(_) | Recipe::Shared(_) => {}
            Recipe::Passed(ty) => visit(*ty, is_root),
            Recipe::Apply(_, _, operands) => {
                for (index, operand) in operands.iter().enumerate() {
                    operand.for_each_passed(is_root && index == 0, visit);
                }
            }
        }
    }

    pub fn emit(&self, b: &mut Builder, next_param: &mut u32) -> Value {
        match self {
            Recipe::Fixed(value) => *value,
            Recipe::Shared(param) => Value::Param(*param),
            Recipe::Passed(_) => {
                *next_param += 1;
                Value::Param(*next_param - 1)
            }
            Recipe::Apply(op, ty, operands) => {
                let args = operands.iter().mapped(|operand| operand.emit(b, next_param));
                b.emit(*op, &args, *ty)
            }
        }
    }
}
