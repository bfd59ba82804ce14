//! Makes data of the resources that a function chooses between at run time.
//!
//! Such a resource becomes a `uint2`: which global it is, and which element of that. Each use becomes a switch over the
//! globals that the function puts into a choice.

use super::called_body;
use crate::codes;
use crate::passes::resources::resource_arrays::{advance, flat_length};
use crate::passes::{Context, TypeTest, simplify};
use slang_base::limits::CHOSEN_RESOURCES;
use slang_base::lists::*;
use slang_base::{Diagnostics, Map};
use slang_ir::analysis::Effects;
use slang_ir::{
    AddressSpace, BinaryOp, Buffer, BufferKind, Builder, Case, Edit, FuncId, GlobalId, Inst, InstId, Module, Op,
    Scalar, Stmt, Texture, Type, TypeKind, Value,
};

/// An array that a function puts together from resources is no path on a global, so it cannot be given to another.
pub fn inline_takers_of_built_arrays(cx: &mut Context) {
    let is_fixed = cx.is_fixed_resource;
    let is_array = |module: &Module, ty| {
        matches!(module.types.kind(ty), TypeKind::Array(..)) && is_fixed_resource(module, is_fixed, ty)
    };
    while !cx.has_failed() {
        let (module, mut takers) = (&cx.module, Vec::new());
        if !module.functions.iter().any(|(_, function)| function.params.iter().any(|param| is_array(module, param.ty)))
        {
            return;
        }
        for id in module.reachable() {
            let function = &module.functions[id];
            let is_built = |&arg: &Value| {
                let mut whole = arg;
                while let Some(step) = function.inst(whole).filter(|step| step.op == Op::Element) {
                    whole = step.args[0];
                }
                is_array(module, module.type_of(function, arg))
                    && !matches!(whole, Value::Param(_))
                    && function.source_global(arg).is_none()
            };
            function.for_each_inst(&mut |_, inst| {
                takers.push_all(called_body(module, inst.op).filter(|_| inst.args.iter().any(is_built)))
            });
        }
        if takers.is_empty() {
            return;
        }
        simplify::run_inlining(cx, &takers);
    }
}

pub fn resolve(cx: &mut Context, id: FuncId) {
    let is_fixed = cx.is_fixed_resource;
    let (module, function) = (&cx.module, &cx.module.functions[id]);
    if function.find(&|inst| makes_choice(inst.op) && is_fixed_resource(module, is_fixed, inst.ty)).is_empty() {
        return;
    }
    let mut candidates = Vec::new();
    function.for_each_inst(&mut |_, inst| {
        let offered = match inst.op {
            Op::Store => &inst.args[1..],
            op if makes_choice(op) => &inst.args[..],
            _ => return,
        };
        for &arg in offered.iter().filter(|&&arg| is_fixed_resource(module, is_fixed, module.type_of(function, arg))) {
            candidates.push_all(function.source_global(arg).filter(|source| !candidates.contains(source)));
        }
    });
    let mut chooser =
        Chooser { is_fixed, diagnostics: cx.diagnostics, candidates, codes: Map::default(), deferred: Map::default() };
    cx.module.rewrite(id, |b, id| chooser.inst(b, id));
    simplify::in_function(cx, id, &[], &mut Effects::default());
}

/// A parameter's attributes refine its type with a format, a layout or a kind of constant buffer.
fn is_same_resource(parameter: TypeKind, declared: TypeKind) -> bool {
    match (parameter, declared) {
        (TypeKind::Texture(refined), TypeKind::Texture(plain)) => Texture { format: plain.format, ..refined } == plain,
        (TypeKind::Buffer(refined), TypeKind::Buffer(plain)) => {
            let is_special = matches!(refined.kind, BufferKind::PushConstant | BufferKind::ShaderRecord);
            let kind = if is_special && plain.kind == BufferKind::Constant { plain.kind } else { refined.kind };
            Buffer { kind, layout: plain.layout, ..refined } == plain
        }
        _ => parameter == declared,
    }
}

pub fn makes_choice(op: Op) -> bool {
    matches!(op, Op::Variable | Op::Select | Op::Construct | Op::Splat)
}

/// Whether `ty` is, points to or is an array of a resource that the target cannot treat as a value.
pub fn is_fixed_resource(module: &Module, is_fixed: TypeTest, ty: Type) -> bool {
    let element = module.types.innermost(module.types.pointee(ty));
    module.types.is_resource(element) && is_fixed(&module.types, element)
}

struct Chooser<'a> {
    is_fixed: TypeTest,
    diagnostics: &'a mut Diagnostics,
    candidates: Vec<GlobalId>,
    /// The data that stands for each chosen resource, array of them, or local that holds them.
    codes: Map<Value, Value>,
    /// Pointers into chosen resources, which are made only inside the switch that uses them.
    deferred: Map<Value, Inst>,
}

impl Chooser<'_> {
    fn inst(&mut self, b: &mut Builder, id: InstId) -> Edit {
        let is_chosen = |arg: &Value| self.codes.contains_key(arg) || self.deferred.contains_key(arg);
        let gives_resource = is_fixed_resource(b.module, self.is_fixed, b.inst(id).ty);
        if !(gives_resource && makes_choice(b.inst(id).op) || b.inst(id).args.iter().any(is_chosen)) {
            return Edit::Keep;
        }
        let inst = b.inst(id).clone();
        let stores_resource = inst.op == Op::Store && self.codes.contains_key(&inst.args[0]);
        if gives_resource || stores_resource {
            let args = inst.args.iter().mapped(|&arg| self.encode(b, arg));
            let ty = self.code_type(b, inst.ty);
            let code = b.emit(inst.op, &args, ty);
            self.codes.insert(Value::Inst(id), code);
            return Edit::Remove;
        }
        if b.space_of(Value::Inst(id)).is_some_and(|space| space != AddressSpace::Device) {
            self.deferred.insert(Value::Inst(id), inst);
            return Edit::Remove;
        }
        let result = (inst.ty != Type::VOID).then(|| b.variable(inst.ty));
        self.dispatch(b, &inst, result, &mut Map::default());
        result.map_or(Edit::Remove, |result| Edit::Replace(b.load(result)))
    }

    fn code_type(&self, b: &mut Builder, ty: Type) -> Type {
        match b.module.types.kind(ty) {
            TypeKind::Pointer(pointer) => {
                let pointee = self.code_type(b, pointer.pointee);
                b.module.types.pointer(pointee, pointer.space, None)
            }
            TypeKind::Array(element, length) => {
                let element = self.code_type(b, element);
                b.module.types.intern(TypeKind::Array(element, length))
            }
            TypeKind::Void => ty,
            _ => b.module.types.vector(Scalar::U32, 2),
        }
    }

    fn encode(&mut self, b: &mut Builder, value: Value) -> Value {
        let ty = b.type_of(value);
        if !is_fixed_resource(b.module, self.is_fixed, ty) {
            return value;
        }
        if let Some(&code) = self.codes.get(&value) {
            return code;
        }
        let code_type = self.code_type(b, ty);
        let Some(global) = b.draft.function.source_global(value) else { return b.zero(code_type) };
        match b.module.types.kind(ty) {
            TypeKind::Array(..)
                if b.module.types.part_count(ty).is_none() || flat_length(b.module, ty) > CHOSEN_RESOURCES =>
            {
                let message = format!(
                    "an array of resources that is chosen at run time needs a length of at most {CHOSEN_RESOURCES}"
                );
                self.diagnostics.error(codes::UNRESOLVED_RESOURCE, b.draft.span, message);
                b.zero(code_type)
            }
            TypeKind::Array(..) => b.construct_with(code_type, |b, index, _| {
                let element = b.part(value, index);
                self.encode(b, element)
            }),
            _ => {
                let parts = vec![b.uint(global.index() as u32), flat_index(b, value)];
                b.construct(code_type, &parts)
            }
        }
    }

    /// A chosen resource that `inst` depends on, and that `picked` does not yet settle.
    fn unsettled(&self, inst: &Inst, picked: &Map<Value, Value>) -> Option<Value> {
        inst.args.iter().find_map(|arg| match self.deferred.get(arg) {
            Some(step) => self.unsettled(step, picked),
            None => (self.codes.contains_key(arg) && !picked.contains_key(arg)).then_some(*arg),
        })
    }

    fn repeat(&self, b: &mut Builder, inst: &Inst, picked: &Map<Value, Value>) -> Value {
        let settle = |arg: &Value| match self.deferred.get(arg) {
            Some(step) => self.repeat(b, step, picked),
            None => picked.get(arg).copied().unwrap_or(*arg),
        };
        let args = inst.args.iter().mapped(settle);
        b.emit_derived(inst.op, &args, inst.ty)
    }

    fn dispatch(&mut self, b: &mut Builder, inst: &Inst, result: Option<Value>, picked: &mut Map<Value, Value>) {
        let Some(resource) = self.unsettled(inst, picked) else {
            let value = self.repeat(b, inst, picked);
            return result.into_iter().for_each(|result| b.store(result, value));
        };
        let (ty, types) = (b.type_of(resource), &b.module.types);
        let fits = |&global: &GlobalId| match b.module.global_type(global) {
            whole if types.is_resource(ty) => is_same_resource(types.kind(types.innermost(whole)), types.kind(ty)),
            whole => whole == ty,
        };
        let candidates: Vec<GlobalId> = self.candidates.iter().copied().filtered(fits);
        if candidates.is_empty() {
            let message = "cannot tell which shader parameter this resource comes from";
            return self.diagnostics.error(codes::UNRESOLVED_RESOURCE, inst.span, message);
        }
        let mut code = self.codes[&resource];
        while let TypeKind::Array(..) = b.kind_of(code) {
            code = b.part(code, 0);
        }
        let label = b.draft.function.new_label();
        let mut cases = Vec::new();
        for &global in &candidates {
            let body = b.nested(|b| {
                let index = b.part(code, 1);
                picked.insert(resource, element_at(b, global, index, ty));
                self.dispatch(b, inst, result, picked);
                b.push(Stmt::Break(label));
            });
            cases.push(Case { values: vec![global.index() as i64], is_default: cases.is_empty(), body });
        }
        picked.remove(&resource);
        let selector = if candidates.len() == 1 { b.uint(0) } else { b.part(code, 0) };
        b.push(Stmt::Switch { label, selector, cases });
    }
}

/// The position of a path's resource among all those of its global.
fn flat_index(b: &mut Builder, path: Value) -> Value {
    let Some(inst) = b.draft.function.inst(path).cloned() else { return b.uint(0) };
    let base = flat_index(b, inst.args[0]);
    let Some(&index) = inst.args.get(1) else { return base };
    advance(b, base, index, b.module.types.pointee(inst.ty))
}

fn element_at(b: &mut Builder, global: GlobalId, mut index: Value, ty: Type) -> Value {
    let mut pointer = Value::Global(global);
    while b.pointee_of(pointer) != ty
        && let TypeKind::Array(element, _) = b.module.types.kind(b.pointee_of(pointer))
    {
        let stride = b.uint(flat_length(b.module, element));
        let outer = b.binary(BinaryOp::Divide, index, stride);
        let outer = b.emit(Op::NonUniform, &[outer], Type::UINT);
        pointer = b.element_pointer(pointer, outer);
        index = b.binary(BinaryOp::Remainder, index, stride);
    }
    b.load(pointer)
}
