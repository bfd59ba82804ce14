//! What instructions and functions do besides giving a value.

use slang_ir::{
    AddressSpace, Definition, Direction, FuncId, Function, FunctionOrigin, Inst, Module, Op, TextureOp, Type, Value,
};

/// Writes to a function's own variables, and through its pointer parameters, are not counted: see [`written_args`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    #[default]
    None,
    /// Something outside the function can tell that it ran.
    Visible,
    /// Also, a buffer may read differently afterwards.
    ChangesBuffers,
}

/// Remembers the effect of each function.
#[derive(Default)]
pub struct Effects {
    of_functions: Vec<Option<Effect>>,
}

impl Effects {
    pub fn of_function(&mut self, module: &Module, id: FuncId) -> Effect {
        if self.of_functions.len() <= id.index() {
            self.of_functions.resize(module.functions.len(), None);
        }
        if let Some(effect) = self.of_functions[id.index()] {
            return effect;
        }
        let function = &module.functions[id];
        let mut effect = match &function.definition {
            Definition::Intrinsic(intrinsic) if intrinsic.pure => Effect::None,
            // Waves, derivatives and ray state only give a value.
            Definition::Intrinsic(_) if function.origin == FunctionOrigin::Library && function.result != Type::VOID => {
                Effect::Visible
            }
            Definition::Intrinsic(_) => Effect::ChangesBuffers,
            _ => Effect::None,
        };
        function.for_each_inst(|_, inst| effect = effect.max(self.of_inst(module, function, inst)));
        self.of_functions[id.index()] = Some(effect);
        effect
    }

    pub fn of_inst(&mut self, module: &Module, function: &Function, inst: &Inst) -> Effect {
        let mut effect = match inst.op {
            Op::Call(callee) => self.of_function(module, callee),
            Op::Store => Effect::None,
            Op::Assembly(_) | Op::Atomic(_) | Op::Barrier(_) | Op::ByteStore | Op::DispatchMesh => {
                return Effect::ChangesBuffers;
            }
            Op::Texture(TextureOp::Store, _) | Op::Printf | Op::Discard => return Effect::Visible,
            Op::SetMeshOutputCounts | Op::EmitVertex | Op::EndPrimitive => return Effect::Visible,
            Op::Texture(..) => Effect::None,
            _ => return Effect::None,
        };
        written_args(module, function, inst, |pointer| {
            let space = module.types.as_pointer(module.type_of(function, pointer)).map(|pointer| pointer.space);
            effect = effect.max(match space {
                Some(AddressSpace::Function | AddressSpace::Any) => Effect::None,
                Some(AddressSpace::Storage | AddressSpace::Device) => Effect::ChangesBuffers,
                _ => Effect::Visible,
            });
        });
        effect
    }
}

/// Visits the pointers that `inst` may write through.
pub fn written_args(module: &Module, function: &Function, inst: &Inst, mut visit: impl FnMut(Value)) {
    match inst.op {
        Op::Store | Op::Atomic(_) => visit(inst.args[0]),
        Op::Call(callee) => {
            for (param, &arg) in module.functions[callee].params.iter().zip(&inst.args) {
                if !matches!(param.direction, Direction::In | Direction::ConstRef)
                    || is_place(module, param.ty) && param.direction == Direction::In
                {
                    visit(arg);
                }
            }
        }
        Op::Assembly(_) | Op::Texture(..) => {
            inst.args
                .iter()
                .filter(|&&arg| is_place(module, module.type_of(function, arg)))
                .for_each(|&arg| visit(arg));
        }
        _ => {}
    }
}

/// Whether `ty` is a pointer that is not ordinary data.
pub fn is_place(module: &Module, ty: Type) -> bool {
    module.types.as_pointer(ty).is_some_and(|pointer| pointer.space != AddressSpace::Device)
}

/// Whether memory stays the same while a shader runs.
pub fn is_read_only(space: AddressSpace) -> bool {
    use AddressSpace::*;
    matches!(space, Handle | Uniform | PushConstant | ShaderRecord | ReadOnlyStorage | Input)
}
