//! Entry points. Their `uniform` parameters become globals, which leaves the varying ones.

use crate::Lowerer;
use crate::functions::{Implementation, Instance, Known};
use crate::lowerer::Frame;
use crate::places::{Place, Val};
use slang_ir::{self as ir, GlobalId, Stage, TypeKind, Value};
use slang_sema::{AttributeKind, Callee, Direction, EntryPoint, Parameter, Signature, Ty};

impl Lowerer<'_> {
    pub fn entry_point(&mut self, entry: &EntryPoint, specializations: &mut Vec<String>) {
        let Some(callee) = self.program.entry_function(entry, specializations) else { return };
        self.stage = Some(entry.stage);
        self.draft.span = self.program.decls[entry.decl].span;
        let (target, stage) = (self.module.target, entry.stage);
        if !target.has_stage(stage) {
            let message = format!("the target `{}` has no {} shaders", target.name(), stage.name());
            return self.program.diagnostics.error(crate::codes::UNAVAILABLE, self.draft.span, message);
        }
        let signature = self.program.signature_of(&callee);
        let (lowered, uniforms) = self.declare_entry_point(entry, &callee, &signature);
        self.check_entry_point(&lowered);
        let definition = self.program.definition(callee.decl);
        let body = self.program.body(definition);
        self.build(lowered.function, Frame::new(self.program.types.items(callee.args), body.clone()), |lowerer| {
            lowerer.check_requirements(entry.decl);
            let params = lowerer.entry_places(&signature, &uniforms);
            lowerer.connect_global_varyings();
            lowerer.frame.exits.result = Some(signature.result);
            match body {
                Some(body) => lowerer.run_body(&body, &signature, params, false),
                None => lowerer
                    .error(crate::codes::UNRESOLVED_SYMBOL, format!("the entry point `{}` has no body", entry.name)),
            }
        });
        self.module.entry_points.push(lowered);
    }

    /// Also gives the global that each `uniform` parameter has become.
    fn declare_entry_point(
        &mut self,
        entry: &EntryPoint,
        callee: &Callee,
        signature: &Signature,
    ) -> (ir::EntryPoint, Vec<Option<GlobalId>>) {
        let instance =
            Instance { callee: callee.clone(), known: vec![Known::Nothing; signature.params.len()], stage: self.stage };
        let function = self.declare_function(&instance, signature, &Implementation::Declared);
        self.module.functions[function].name = entry.name;
        if entry.stage == Stage::Domain {
            self.inherit_partitioning(function);
        }
        let mut uniforms = Vec::new();
        let declared = std::mem::take(&mut self.module.functions[function].params);
        for ((param, lowered), position) in signature.params.iter().zip(declared).zip(0..) {
            if !self.is_uniform(&lowered, entry.stage) {
                self.module.functions[function].params.push(lowered);
                uniforms.push(None);
                continue;
            }

            let owner = Some((self.module.entry_points.len() as u32, position));
            uniforms.push(Some(self.uniform_parameter(lowered, param.ty, owner)));
        }
        (ir::EntryPoint { name: entry.name, stage: entry.stage, function, uniform_slot: None }, uniforms)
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
                stated.extend(self.decl_annotations(decl, &[], None).stage.partitioning);
            }
        }
        if stated.iter().all(|other| *other == stated[0]) {
            let own = &mut self.module.functions[domain].annotations.stage.partitioning;
            *own = own.or(stated.pop());
        }
    }

    /// Each global `in` or `out` variable becomes one more parameter, copied in at the start or out at the end.
    fn connect_global_varyings(&mut self) {
        for decl in self.members_of(&self.request.modules) {
            if !self.program.decls[decl].is_varying() {
                continue;
            }
            let (variable, syntax) =
                (self.global(decl, slang_sema::List::EMPTY), self.program.decls[decl].syntax.clone());
            let direction =
                if syntax.has(slang_syntax::ast::ModifierKind::Out) { Direction::Out } else { Direction::In };
            let param = Parameter::new(self.program.decls[decl].name.as_str(), variable.ty(), direction);
            let mut param =
                self.lower_parameter(decl, &[], &Parameter { syntax: Some(syntax), ..param }, Known::Nothing);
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

    /// A resource cannot vary, and nor can anything in a stage that has no varying inputs.
    fn is_uniform(&self, param: &ir::Param, stage: Stage) -> bool {
        let types = &self.module.types;
        let has_semantic = param.annotations.semantic.is_some()
            || types.contains(param.ty, &|part| {
                types.fields(part).iter().any(|field| field.annotations.semantic.is_some())
            });
        let is_resource =
            types.is_resource(types.innermost(param.ty)) || !has_semantic && types.as_pointer(param.ty).is_some();
        let is_plain = !matches!(types.kind(param.ty), TypeKind::Patch { .. }) && !param.annotations.varying.is_payload;
        param.direction == Direction::In
            && (param.annotations.is_uniform
                || is_resource
                || (!has_semantic
                    && is_plain
                    && (matches!(stage, Stage::Compute | Stage::RayGeneration) || types.holds_resource(param.ty))))
    }

    fn entry_places(&mut self, signature: &Signature, uniforms: &[Option<GlobalId>]) -> Vec<Place> {
        let (mut places, mut varyings) = (Vec::new(), 0..);
        for (param, uniform) in signature.params.iter().zip(uniforms) {
            places.push(match (*uniform, param.direction) {
                (Some(global), _) => self.global_place(global, param.ty),
                (None, Direction::In) => {
                    Place::Value(Val { value: Value::Param(varyings.next().unwrap_or(0)), ty: param.ty })
                }
                (None, _) => Place::Pointer(Value::Param(varyings.next().unwrap_or(0)), param.ty),
            });
        }
        places
    }
}
