//! The end of a hull shader, where Vulkan has no patch constant function of its own.

use super::Wrapper;
use slang_base::Span;
use slang_ir::{
    AddressSpace, Barrier, BarrierScope, BinaryOp, Block, Builder, Direction, FuncId, Op, Origin, Param, SystemValue,
    Type, TypeKind, Value, Varying,
};

impl Wrapper<'_> {
    /// Each invocation writes its control point; then the first works out the patch constants.
    pub fn finish_hull(&mut self, b: &mut Builder, result: Option<Value>, patch_function: FuncId) {
        let invocation = self.invocation_id(b);
        let mut output_patch = None;
        if let Some(result) = result {
            let count = b.draft.function.annotations.int("outputcontrolpoints", 0).unwrap_or(1) as u32;
            let ty = b.module.types.intern(TypeKind::Patch { output: true, element: b.type_of(result), count });
            let patch = self.add_whole(b, Origin::Result, "result".into(), ty, AddressSpace::Output);
            let point = b.element_pointer(patch, invocation);
            b.store(point, result);
            output_patch = Some(patch);
        }
        let barrier = Barrier { wait: Some(BarrierScope::Workgroup), ..Barrier::default() };
        b.emit(Op::Barrier(barrier), Vec::new(), Type::VOID);
        let then = b.nested(|b| {
            let mut args = Vec::new();
            for (index, param) in b.module.functions[patch_function].params.clone().iter().enumerate() {
                let shared = match b.module.types.kind(b.module.types.pointee(param.ty)) {
                    TypeKind::Patch { output: true, .. } => output_patch,
                    TypeKind::Patch { .. } => self.input_patch(b),
                    _ => None,
                };
                args.push(match shared {
                    Some(patch) => patch_argument(b, patch, param),
                    None => self.argument(b, Origin::PatchParam(index as u32), param),
                });
            }
            let constants = b.call(patch_function, args);
            self.copy_outputs(b);
            let ty = b.type_of(constants);
            if ty != Type::VOID {
                let output = self.add_whole(b, Origin::PatchResult, "patch".into(), ty, AddressSpace::Output);
                b.store(output, constants);
            }
        });
        let zero = b.uint(0);
        let is_first = b.binary(BinaryOp::Equal, invocation, zero);
        b.branch(is_first, then, Block::new());
    }

    fn input_patch(&self, b: &Builder) -> Option<Value> {
        let mut wholes = self.interface.wholes.iter().map(|&(_, global)| Value::Global(global));
        wholes.find(|&whole| matches!(b.module.types.kind(b.pointee_of(whole)), TypeKind::Patch { output: false, .. }))
    }

    fn invocation_id(&mut self, b: &mut Builder) -> Value {
        let origin = Origin::Param(self.interface.params.len() as u32);
        let varying = Varying::system_input(SystemValue::OutputControlPointId, origin, Type::UINT, Span::NONE);
        let input = self.add_whole(b, origin, varying.name, Type::UINT, AddressSpace::Input);
        self.interface.varyings.push(varying);
        b.load(input)
    }
}

/// The patch constant function may declare a patch with another length than the hull shader does.
fn patch_argument(b: &mut Builder, patch: Value, param: &Param) -> Value {
    let ty = b.module.types.pointee(param.ty);
    let mut value = b.load(patch);
    if b.type_of(value) != ty {
        let points = b.parts(value);
        value = b.construct_with(ty, |b, index, element| {
            let point = points.get(index as usize).copied().filter(|&point| b.type_of(point) == element);
            point.unwrap_or_else(|| b.zero(element))
        });
    }
    if param.direction == Direction::In { value } else { b.variable_holding(value) }
}
