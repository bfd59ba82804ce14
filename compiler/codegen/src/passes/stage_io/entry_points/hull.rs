//! The end of a hull shader, where Vulkan has no patch constant function of its own.

use super::Wrapper;
use slang_base::{Span, Symbol};
use slang_ir::{
    AddressSpace, Barrier, BarrierScope, BinaryOp, Block, Builder, Direction, FuncId, Op, Origin, Param, SystemValue,
    Type, TypeKind, Value, Varying, output_control_points,
};

impl Wrapper<'_> {
    /// Each invocation writes its control point; then the first works out the patch constants.
    pub fn finish_hull(&mut self, b: &mut Builder, result: Option<Value>, patch_function: FuncId) {
        let invocation = self.invocation_id(b);
        if let Some(result) = result {
            let point = self.control_point(b, Origin::Result, "result".into(), b.type_of(result));
            b.store(point, result);
        }
        let barrier = Barrier { wait: Some(BarrierScope::Workgroup), ..Barrier::default() };
        b.emit(Op::Barrier(barrier), &[], Type::VOID);
        let then = b.nested(|b| {
            let mut args = Vec::new();
            for (index, param) in b.module.functions[patch_function].params.clone().iter().enumerate() {
                let shared = match b.module.types.kind(b.module.types.pointee(param.ty)) {
                    TypeKind::Patch { output, element, .. } => self.find_patch(b, output, element),
                    _ => None,
                };
                args.push(match shared {
                    Some(patch) => patch_argument(b, patch, param),
                    None => self.argument(b, Origin::PatchParam(index as u32), param),
                });
            }
            let constants = b.call(patch_function, &args);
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

    /// Adds a patch of outputs, and points to this invocation's place in it.
    pub fn control_point(&mut self, b: &mut Builder, origin: Origin, name: Symbol, element: Type) -> Value {
        let (invocation, count) = (self.invocation_id(b), output_control_points(&b.draft.function));
        let ty = b.module.types.intern(TypeKind::Patch { output: true, element, count });
        let patch = self.add_whole(b, origin, name, ty, AddressSpace::Output);
        b.element_pointer(patch, invocation)
    }

    /// Of the hull shader's input or output patches, the one that holds `wanted` if any does.
    fn find_patch(&self, b: &Builder, is_output: bool, wanted: Type) -> Option<Value> {
        let patches = self.interface.wholes.iter().filter_map(|&(_, global)| {
            let TypeKind::Patch { output, element, .. } = b.module.types.kind(b.module.global_type(global)) else {
                return None;
            };
            (output == is_output).then_some((element, Value::Global(global)))
        });
        patches.min_by_key(|&(element, _)| element != wanted).map(|(_, patch)| patch)
    }

    fn invocation_id(&mut self, b: &mut Builder) -> Value {
        if let Some(known) = self.invocation {
            return known;
        }
        let origin = Origin::Param(self.interface.params.len() as u32);
        let varying = Varying::system_input(SystemValue::OutputControlPointId, origin, Type::UINT, Span::NONE);
        let input = self.add_whole(b, origin, varying.name, Type::UINT, AddressSpace::Input);
        self.interface.varyings.push(varying);
        *self.invocation.insert(b.load(input))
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
