//! Checks the IR's invariants: scopes, labels, exits and the types of operations.

use crate::{AddressSpace, BinaryOp, Definition, Function, Inst, Label, Module, Op, Stmt, Type, TypeKind, Value};

/// Describes the first fault in the reachable functions, with the text of the one that has it.
pub fn validate(module: &Module) -> Result<(), String> {
    for id in module.reachable() {
        let function = &module.functions[id];
        if matches!(function.definition, Definition::Body) {
            let in_scope = vec![false; function.insts.len()];
            Validator { module, function, in_scope, labels: Vec::new() }
                .block(&function.body)
                .map_err(|fault| format!("{fault}, in\n{}", module.function_text(id)))?;
        }
    }
    Ok(())
}

struct Validator<'a> {
    module: &'a Module,
    function: &'a Function,
    in_scope: Vec<bool>,
    /// The enclosing labels, and whether each is a loop's.
    labels: Vec<(Label, bool)>,
}

fn ensure(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.into()) }
}

impl Validator<'_> {
    fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.function, value)
    }

    fn visible(&self, value: Value) -> Result<(), String> {
        match value {
            Value::Inst(id) if !self.in_scope[id.index()] => Err(format!("%{} is out of scope", id.index())),
            Value::Param(index) => ensure((index as usize) < self.function.params.len(), "no such parameter"),
            _ => Ok(()),
        }
    }

    fn block(&mut self, block: &[Stmt]) -> Result<(), String> {
        for (index, stmt) in block.iter().enumerate() {
            ensure(!stmt.is_exit() || index + 1 == block.len(), "a statement follows an exit")?;
            stmt.operand().map_or(Ok(()), |value| self.visible(value))?;
            let depth = self.labels.len();
            match *stmt {
                Stmt::Eval(id) => {
                    let inst = &self.function.insts[id];
                    inst.args.iter().try_for_each(|&arg| self.visible(arg))?;
                    if !self.is_well_typed(inst) {
                        return Err(format!("%{} has the wrong types", id.index()));
                    }
                    self.in_scope[id.index()] = true;
                }
                Stmt::If { condition, .. } => ensure(self.type_of(condition) == Type::BOOL, "a condition is no bool")?,
                Stmt::Loop { label, .. } => self.labels.push((label, true)),
                Stmt::Switch { label, .. } | Stmt::Labelled { label, .. } => self.labels.push((label, false)),
                Stmt::Break(label) => ensure(self.labels.iter().any(|it| it.0 == label), "a break has no target")?,
                Stmt::Continue(label) => ensure(self.labels.contains(&(label, true)), "a continue has no loop")?,
                Stmt::Return(value) => {
                    let ty = value.map_or(Type::VOID, |value| self.type_of(value));
                    ensure(self.accepts(self.function.result, ty), "a return has the wrong type")?;
                }
                Stmt::Unreachable => {}
            }
            let mut result = Ok(());
            stmt.for_each_block(|inner| {
                if result.is_ok() {
                    result = self.block(inner);
                }
            });
            result?;
            self.labels.truncate(depth);
        }
        for stmt in block {
            if let Stmt::Eval(id) = stmt {
                self.in_scope[id.index()] = false;
            }
        }
        Ok(())
    }

    fn accepts(&self, wanted: Type, given: Type) -> bool {
        let types = &self.module.types;
        match (types.as_pointer(wanted), types.as_pointer(given)) {
            (Some(wanted), Some(given)) if wanted.space == AddressSpace::Any => wanted.pointee == given.pointee,
            // A parameter's attributes may refine the type of its resource.
            _ => wanted == given || types.holds_resource(wanted) && types.holds_resource(given),
        }
    }

    /// Whether `part` is the type of the field or element `index` of `whole`.
    fn has_part(&self, whole: Type, index: usize, part: Type) -> bool {
        let types = &self.module.types;
        match types.kind(whole) {
            TypeKind::Struct(_) => types.fields(whole).get(index).is_some_and(|field| self.accepts(field.ty, part)),
            TypeKind::Vector(element, _) | TypeKind::Matrix { element, columns: 1, .. } => {
                part == Type::scalar(element)
            }
            TypeKind::Matrix { element, columns, .. } => types.kind(part) == TypeKind::Vector(element, columns),
            TypeKind::Array(element, _) | TypeKind::Patch { element, .. } | TypeKind::MeshOutput { element, .. } => {
                self.accepts(element, part)
            }
            _ => false,
        }
    }

    fn is_well_typed(&self, inst: &Inst) -> bool {
        let types = &self.module.types;
        let args: Vec<Type> = inst.args.iter().map(|&arg| self.type_of(arg)).collect();
        let points_to = |pointer: Type, ty: Type| types.as_pointer(pointer).is_some_and(|it| it.pointee == ty);
        let steps = |base: Type, index: usize| match (types.as_pointer(base), types.as_pointer(inst.ty)) {
            (Some(from), Some(to)) => from.space == to.space && self.has_part(from.pointee, index, to.pointee),
            _ => false,
        };
        match (inst.op, args.as_slice()) {
            (Op::Variable, _) => types.as_pointer(inst.ty).is_some(),
            (Op::Load, &[pointer]) => points_to(pointer, inst.ty),
            (Op::Store, &[pointer, value]) => {
                types.as_pointer(pointer).is_some_and(|it| self.accepts(it.pointee, value))
            }
            (Op::FieldPointer(index), &[base]) => steps(base, index as usize),
            (Op::ElementPointer, &[base, _]) => steps(base, 0),
            (Op::Field(index), &[base]) => self.has_part(base, index as usize, inst.ty),
            (Op::Element, &[base, _]) => self.has_part(base, 0, inst.ty),
            (Op::Construct, parts) => {
                types.part_count(inst.ty).is_none_or(|count| count as usize == parts.len())
                    && parts.iter().enumerate().all(|(index, &part)| self.has_part(inst.ty, index, part))
            }
            (Op::Unary(_) | Op::NonUniform | Op::Detach, &[value]) => value == inst.ty,
            (Op::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight), &[left, _]) => left == inst.ty,
            (Op::Binary(op), &[left, right]) => left == right && (op.is_comparison() || left == inst.ty),
            (Op::Select, &[_, first, second]) => self.accepts(inst.ty, first) && self.accepts(inst.ty, second),
            (Op::Call(callee), args) => {
                let params = &self.module.functions[callee].params;
                params.len() == args.len() && params.iter().zip(args).all(|(param, &arg)| self.accepts(param.ty, arg))
            }
            (Op::Load | Op::Store | Op::FieldPointer(_) | Op::ElementPointer | Op::Field(_) | Op::Element, _) => false,
            (Op::Unary(_) | Op::Binary(_) | Op::Select, _) => false,
            _ => true,
        }
    }
}
