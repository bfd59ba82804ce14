//! Entry points. Their `uniform` parameters become globals, which leaves the varying ones.

use crate::body::{BodyLowerer, Frame, Place, Val};
use crate::instances::{Implementation, Instance, Known};
use crate::lowerer::Site;
use crate::{Lowerer, checks};
use slang_base::lists::*;
use slang_ir::{self as ir, GlobalId, Stage, TypeKind, Value};
use slang_sema::{AttributeKind, Callee, Direction, EntryPoint, LocalId, Parameter, Signature, Ty};

/// How one of an entry point's parameters reaches it.
#[derive(Clone, Copy)]
enum Passing {
    Varying,
    Uniform(GlobalId),
    Dropped,
}

impl Lowerer<'_> {
    pub fn entry_point(&mut self, entry: &EntryPoint, specializations: &mut Vec<String>) {
        let Some(callee) = self.program.entry_function(entry, specializations) else { return };
        let span = self.program.decls[entry.decl].span;
        let site = Site { caller: span, entry_point: span, stage: Some(entry.stage), ..Site::default() };
        self.resume_at(site, |this| this.lower_entry_point(entry, &callee));
        // Whether a function can serve another stage too is known only once all that it calls has been seen.
        self.drain_worklist();
    }

    fn lower_entry_point(&mut self, entry: &EntryPoint, callee: &Callee) {
        let target = self.module.target;
        let stage = entry.stage;
        if !target.has_stage(stage) {
            let message = format!("the target `{}` has no {} shaders", target.name(), stage.name());
            return self.program.diagnostics.error(crate::codes::UNAVAILABLE, self.span, message);
        }
        let signature = self.program.signature_of(callee);
        let (lowered, passings) = self.declare_entry_point(entry, callee, &signature);
        self.check_entry_point(&lowered);
        let definition = self.program.definition(callee.decl);
        let body = self.program.body(definition);
        self.build(lowered.function, Frame::new(self.program.types.items(callee.args), body.clone()), |lowerer| {
            lowerer.cx.check_requirements(entry.decl);
            let params = lowerer.entry_places(&signature, &passings);
            lowerer.connect_global_varyings();
            lowerer.frame.exits.result = Some(signature.result);
            match body {
                Some(body) => lowerer.run_body(&body, &signature, params, false),
                None => lowerer
                    .cx
                    .error(crate::codes::UNRESOLVED_SYMBOL, format!("the entry point `{}` has no body", entry.name)),
            }
        });
        self.module.entry_points.push(lowered);
    }

    fn check_entry_point(&mut self, entry: &ir::EntryPoint) {
        checks::entry_point_errors(&self.module, entry)
            .into_iter()
            .for_each(|error| self.program.diagnostics.push(error));
    }

    /// Also says what has become of each parameter.
    fn declare_entry_point(
        &mut self,
        entry: &EntryPoint,
        callee: &Callee,
        signature: &Signature,
    ) -> (ir::EntryPoint, Vec<Passing>) {
        let instance = Instance { callee: callee.clone(), known: vec![Known::Nothing; signature.params.len()] };
        let function = self.declare_function(&instance, signature, &Implementation::Declared);
        self.module.functions[function].name = entry.name;
        if entry.stage == Stage::Domain {
            self.inherit_partitioning(function);
        }
        let mut passings = Vec::new();
        let declared = std::mem::take(&mut self.module.functions[function].params);
        for ((param, lowered), position) in signature.params.iter().zip(declared).zip(0..) {
            if self.is_idle_patch(entry, &lowered, position) {
                passings.push(Passing::Dropped);
                continue;
            }
            if !self.is_uniform(&lowered, entry.stage) {
                self.module.functions[function].params.push(lowered);
                passings.push(Passing::Varying);
                continue;
            }

            let owner = Some((self.module.entry_points.len() as u32, position));
            passings.push(Passing::Uniform(self.uniform_parameter(lowered, param.ty, owner)));
        }
        (ir::EntryPoint { name: entry.name, stage: entry.stage, function, uniform_slot: None }, passings)
    }

    /// slangc lets a vertex shader declare a patch, which it has none of, as long as it does not read it.
    fn is_idle_patch(&mut self, entry: &EntryPoint, param: &ir::Param, position: u32) -> bool {
        self.request.follows_slangc
            && entry.stage == Stage::Vertex
            && matches!(self.module.types.kind(param.ty), TypeKind::Patch { .. })
            && self.program.body(entry.decl).is_some_and(|body| !body.locals[LocalId::new(position as usize)].is_used)
    }

    /// Holds the signature to its stage, unless it depends on something that only a target or linking supplies.
    pub fn check_signature(&mut self, entry: &EntryPoint) {
        let reported = std::mem::take(&mut self.program.diagnostics);
        let declared = self.program.entry_function(entry, &mut Vec::new()).map(|callee| {
            let signature = self.program.signature_of(&callee);
            self.declare_entry_point(entry, &callee, &signature).0
        });
        let is_complete = !std::mem::replace(&mut self.program.diagnostics, reported).has_errors();
        if let Some(declared) = declared.filter(|_| is_complete) {
            self.check_entry_point(&declared);
        }
    }

    /// Plain data is pushed anyway. From `[vk::push_constant]` a constant buffer takes only its layout, as with slangc.
    fn uniform_parameter(&mut self, mut param: ir::Param, ty: Ty, owner: Option<(u32, u32)>) -> GlobalId {
        let pushed = param.annotations.buffer_kind.take_if(|kind| *kind == ir::BufferKind::PushConstant);
        let global = self.add_parameter(param.name, ty, param.annotations, param.span, owner);
        if let (Some(_), TypeKind::Buffer(buffer)) = (pushed, self.module.types.kind(self.module.global_type(global))) {
            let message = "an entry point's buffer takes a binding all the same; a plain `uniform` parameter is pushed";
            self.program.diagnostics.warning(crate::codes::IGNORED_ON_PARAMETER, param.span, message);
            if buffer.layout == self.module.layouts.uniform && self.request.follows_slangc {
                let ty = self
                    .module
                    .types
                    .intern(TypeKind::Buffer(ir::Buffer { layout: self.module.layouts.push_constant, ..buffer }));
                self.module.globals[global].pointer = self.module.types.pointer(ty, ir::AddressSpace::Handle, None);
            }
        }
        global
    }

    /// The functions that the CPU target offers to its host: those marked `export __extern_cpp` or `[DllExport]`.
    pub fn export_functions(&mut self) {
        for id in self.members_of(&self.request.modules) {
            let decl = &self.program.decls[id];
            let is_marked =
                decl.syntax.has(slang_syntax::ast::ModifierKind::ExternCpp) || decl.is_marked(AttributeKind::DllExport);
            if is_marked && decl.kind == slang_sema::DeclKind::Function && decl.params.is_empty() && decl.is_defined() {
                let function = self.function(&Callee::new(id, slang_sema::List::EMPTY));
                self.module.exports.push(function);
            }
        }
    }

    /// Vulkan wants both tessellation stages to state the same spacing, but Slang puts it on the hull shader alone.
    fn inherit_partitioning(&mut self, domain: ir::FuncId) {
        let mut stated = Vec::new();
        for decl in self.members_of(&self.request.modules) {
            if self.program.decls[decl].is_marked(AttributeKind::Partitioning) {
                stated.push_all(self.decl_annotations(decl, &[], None).stage.partitioning);
            }
        }
        if stated.iter().all(|other| *other == stated[0]) {
            let own = &mut self.module.functions[domain].annotations.stage.partitioning;
            *own = own.or(stated.pop());
        }
    }

    /// A resource cannot vary, and nor can anything in a stage that has no varying inputs.
    fn is_uniform(&self, param: &ir::Param, stage: Stage) -> bool {
        let types = &self.module.types;
        let has_semantic = param.annotations.semantic.is_some()
            || types.contains(param.ty, &|part| {
                types.fields(part).iter().any(|field| field.annotations.semantic.is_some())
            });
        let is_resource =
            types.is_resource(types.innermost(param.ty)) || !has_semantic && types.as_pointer(param.ty).is_some();
        let is_plain =
            checks::what_belongs_to_a_stage(types, param.ty).is_none() && !param.annotations.varying.is_payload;
        param.direction == Direction::In
            && (param.annotations.is_uniform
                || is_resource
                || (!has_semantic
                    && is_plain
                    && (matches!(stage, Stage::Compute | Stage::RayGeneration) || types.holds_resource(param.ty))))
    }
}

impl BodyLowerer<'_, '_> {
    /// Each global `in` or `out` variable becomes one more parameter, copied in at the start or out at the end.
    fn connect_global_varyings(&mut self) {
        for decl in self.cx.members_of(&self.cx.request.modules) {
            if !self.cx.program.decls[decl].is_varying() {
                continue;
            }
            let variable = self.global(decl, slang_sema::List::EMPTY);
            let syntax = self.cx.program.decls[decl].syntax.clone();
            let direction =
                if syntax.has(slang_syntax::ast::ModifierKind::Out) { Direction::Out } else { Direction::In };
            let param = Parameter::new(self.cx.program.decls[decl].name.as_str(), variable.ty(), direction);
            let mut param =
                self.cx.lower_parameter(decl, &[], &Parameter { syntax: Some(syntax), ..param }, Known::Nothing);
            param.annotations.varying.was_global = true;
            let value = Value::Param(self.draft.function.params.len() as u32);
            self.draft.function.params.push(param);
            if direction == Direction::In {
                self.store(&variable, value)
            } else {
                self.frame.exits.outputs.push((variable, value))
            }
        }
    }

    fn entry_places(&mut self, signature: &Signature, passings: &[Passing]) -> Vec<Place> {
        let mut places = Vec::new();
        let mut varyings = 0..;
        for (param, passing) in signature.params.iter().zip(passings) {
            places.push(match (*passing, param.direction) {
                (Passing::Dropped, _) => Place::Value(self.cx.zero(param.ty)),
                (Passing::Uniform(global), _) => self.global_place(global, param.ty),
                (Passing::Varying, Direction::In) => {
                    Place::Value(Val { value: Value::Param(varyings.next().unwrap_or(0)), ty: param.ty })
                }
                (Passing::Varying, _) => Place::Pointer(Value::Param(varyings.next().unwrap_or(0)), param.ty),
            });
        }
        places
    }
}
