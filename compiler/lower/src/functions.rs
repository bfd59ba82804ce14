//! Instances of functions: one for each set of generic arguments, and for what else is known of a call.

use crate::lowerer::Frame;
use crate::places::{Place, Val};
use crate::types::identifier;
use crate::{Lowerer, codes};
use slang_base::{Diagnostic, Span, Symbol, limits};
use slang_ir::{self as ir, AddressSpace, ConstId, FuncId, Function, FunctionOrigin, Stage, Type, TypeKind, Value};
use slang_sema::{AttributeKind, Body, Callee, DeclId, DeclKind, Direction, LocalId, Parameter, Signature, Ty};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Known {
    Nothing,
    /// The type that an interface-typed or unsized parameter really has.
    Type(Ty),
    /// The value of a `constexpr` parameter.
    Constant(ConstId, Ty),
    /// A pointer parameter is given the address of a variable, which is no device address.
    Address,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Instance {
    pub callee: Callee,
    /// One for each parameter.
    pub known: Vec<Known>,
    /// Set only for a function that would be different in another stage.
    pub stage: Option<Stage>,
}

#[derive(Clone)]
pub(crate) enum Implementation {
    /// By the callee's own declaration.
    Declared,
    Adapter(Rc<Body>),
    DifferentialZero,
    DifferentialSum,
}

/// What an IR function was made from.
#[derive(Clone)]
pub(crate) enum Origin {
    Instance(Instance),
    /// An element-wise function, on the shape of this type.
    Widened(FuncId, Type),
}

impl Lowerer<'_> {
    /// The function for a callee, with nothing known of its arguments.
    pub fn function(&mut self, callee: &Callee) -> FuncId {
        let (callee, implementation) =
            self.implementation(callee).unwrap_or((callee.clone(), Implementation::DifferentialZero));
        let known = vec![Known::Nothing; self.program.signature(callee.decl).params.len()];
        self.instance(Instance { callee, known, stage: None }, implementation)
    }

    pub fn instance(&mut self, mut instance: Instance, implementation: Implementation) -> FuncId {
        if let Some(&known) = self.instances.get(&instance) {
            if !self.stage_dependent.contains(&known) {
                return self.reuse(known);
            }
            instance.stage = self.current_stage();
            if let Some(&known) = self.instances.get(&instance) {
                return self.reuse(known);
            }
        }
        let signature = self.program.signature_of(&instance.callee);
        let id = self.declare_function(&instance, &signature, &implementation);
        self.instances.insert(instance.clone(), id);
        self.origins.insert(id, Origin::Instance(instance.clone()));
        if self.is_runaway(&instance) {
            return id;
        }
        self.unfinished.insert(id);
        self.define_function(id, &instance, &signature, implementation);
        self.unfinished.remove(&id);
        if self.stage_dependent.contains(&id) {
            self.instances.insert(Instance { stage: self.stage, ..instance }, id);
        }
        id
    }

    fn reuse(&mut self, id: FuncId) -> FuncId {
        if self.unfinished.contains(&id) {
            let message = format!(
                "`{}` calls itself, directly or through others; shaders cannot recurse",
                self.module.functions[id].name
            );
            self.error(codes::RECURSION, message);
        }
        id
    }

    /// Whether a generic keeps instantiating itself with new arguments.
    fn is_runaway(&mut self, instance: &Instance) -> bool {
        if instance.callee.args == slang_sema::List::EMPTY
            && instance.known.iter().all(|known| *known == Known::Nothing)
        {
            return false;
        }
        let is_same = |outer: &&(FuncId, Span)| match self.origins.get(&outer.0) {
            Some(Origin::Instance(other)) => other.callee.decl == instance.callee.decl,
            _ => false,
        };
        let limit = limits::INSTANTIATION_DEPTH as usize;
        if self.building.len() > limit && self.building.iter().filter(is_same).count() > limit {
            let name = self.program.decls[instance.callee.decl].name;
            self.error(codes::LIMIT_EXCEEDED, format!("`{name}` instantiates itself more than {limit} deep"));
            self.has_run_away = true;
        } else if self.instances.len() > limits::INSTANCES && !self.has_run_away {
            self.error(
                codes::LIMIT_EXCEEDED,
                format!("generic functions have more than {} instances", limits::INSTANCES),
            );
            self.has_run_away = true;
        }
        self.has_run_away
    }

    /// Asking for the stage makes the functions being built belong to it.
    pub fn current_stage(&mut self) -> Option<Stage> {
        for &(id, _) in self.building.iter().rev() {
            if !self.stage_dependent.insert(id) {
                break;
            }
        }
        self.stage
    }

    pub fn function_name(&mut self, callee: &Callee) -> Symbol {
        let decl = &self.program.decls[callee.decl];
        let (member, suffix) = match (decl.kind, decl.parent) {
            (DeclKind::Accessor(_), Some(storage)) => (storage, decl.name.as_str()),
            _ => (callee.decl, ""),
        };
        let name = self.program.decls[member].name.as_str();
        let name =
            if name.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$') { name } else { "operator" };
        let args = self.program.types.items(callee.args);
        let owner =
            self.program.decls[member].parent.filter(|&parent| self.program.enclosing_type(parent) == Some(parent));
        let owner = owner.map(|owner| {
            let ty = self.program.self_type(owner);
            let ty = self.program.substitute(ty, &args);
            self.program.show(ty).split('<').next().unwrap_or_default().to_string()
        });
        identifier(format!("{} {name} {suffix}", owner.unwrap_or_default()).trim_start().trim_start_matches("__"))
    }

    pub fn declare_function(
        &mut self,
        instance: &Instance,
        signature: &Signature,
        implementation: &Implementation,
    ) -> FuncId {
        let (callee, args) = (&instance.callee, self.program.types.items(instance.callee.args));
        let is_declared = matches!(implementation, Implementation::Declared);
        let mut params = Vec::new();
        for (param, known) in signature.params.iter().zip(&instance.known) {
            params.push(self.lower_parameter(callee.decl, &args, param, *known));
        }
        params.extend(self.error_parameters(signature));
        let span = if is_declared { self.program.decls[callee.decl].span } else { Span::NONE };
        let mut function = Function::new(self.function_name(callee), params, self.lower_type(signature.result), span);
        if is_declared {
            let is_library = self.program.decls[callee.decl].is_library();
            function.origin = if is_library { FunctionOrigin::Library } else { FunctionOrigin::User };
        }
        function.annotations = self.decl_annotations(callee.decl, &args, None);
        if !is_declared || instance.known.contains(&Known::Address) {
            function.annotations.calls.force_inline = true;
        }
        self.module.functions.push(function)
    }

    /// Where a function that throws leaves its error, and says that it did.
    pub fn error_parameters(&mut self, signature: &Signature) -> Vec<ir::Param> {
        let outputs = signature.throws.into_iter().flat_map(|error| [("error", error), ("failed", Ty::BOOL)]);
        outputs.map(|(name, ty)| self.plain_parameter(name, ty, Direction::InOut)).collect()
    }

    pub fn plain_parameter(&mut self, name: &str, ty: Ty, direction: Direction) -> ir::Param {
        let ty = self.lower_type(ty);
        let by_reference = self.module.types.pointer(ty, AddressSpace::Any, None);
        ir::Param::new(name, if direction == Direction::In { ty } else { by_reference }, direction)
    }

    pub fn lower_parameter(&mut self, owner: DeclId, args: &[Ty], param: &Parameter, known: Known) -> ir::Param {
        let name = identifier(param.name.as_str());
        let mut lowered = match known {
            Known::Type(actual) | Known::Constant(_, actual) => {
                self.plain_parameter(name.as_str(), actual, param.direction)
            }
            Known::Address => {
                let pointee = self.program.builtin_arg(param.ty, slang_sema::Builtin::Pointer).unwrap_or(param.ty);
                self.plain_parameter(name.as_str(), pointee, Direction::Ref)
            }
            _ => self.plain_parameter(name.as_str(), param.ty, param.direction),
        };
        let Some(syntax) = &param.syntax else { return lowered };
        (lowered.annotations, lowered.span) = (self.annotations(owner, syntax, args, Some(param.ty)), syntax.span);
        if matches!(param.direction, Direction::Ref | Direction::ConstRef) {
            self.check_reference_parameter(self.module.types.pointee(lowered.ty), syntax.span);
        }

        if let Some(kind) = lowered.annotations.varying.mesh_output
            && let TypeKind::Array(element, ir::Length::Fixed(count)) =
                self.module.types.kind(self.module.types.pointee(lowered.ty))
        {
            let output = self.module.types.intern(TypeKind::MeshOutput { kind, element, count });
            lowered.ty = self.module.types.pointer(output, AddressSpace::Any, None);
        }
        lowered
    }

    fn define_function(
        &mut self,
        id: FuncId,
        instance: &Instance,
        signature: &Signature,
        implementation: Implementation,
    ) {
        let callee = &instance.callee;
        if !matches!(implementation, Implementation::Declared) || !self.define_as_intrinsic(id, callee, signature) {
            self.define_by_body(id, instance, signature, implementation);
        }
    }

    pub fn define_by_body(
        &mut self,
        id: FuncId,
        instance: &Instance,
        signature: &Signature,
        implementation: Implementation,
    ) {
        let (callee, is_declared) = (&instance.callee, matches!(implementation, Implementation::Declared));
        let body = match &implementation {
            Implementation::Declared => self.program.body(callee.decl),
            Implementation::Adapter(body) => Some(body.clone()),
            _ => None,
        };
        let args = if is_declared { self.program.types.items(callee.args) } else { Rc::default() };
        self.build(id, Frame::new(args, body.clone()), |lowerer| {
            let params = lowerer.parameter_places(signature, &instance.known);
            lowerer.frame.exits.result = Some(signature.result);
            let result = match (&implementation, body) {
                (_, Some(body)) => {
                    let is_constructor =
                        is_declared && lowerer.program.decls[callee.decl].kind == DeclKind::Constructor;
                    return lowerer.run_body(&body, signature, params, is_constructor);
                }
                (Implementation::DifferentialZero, _) => lowerer.differential_zero(signature.result),
                (Implementation::DifferentialSum, _) => {
                    let (a, b) = (lowerer.load(&params[0]), lowerer.load(&params[1]));
                    lowerer.differential_sum(a, b)
                }
                _ => lowerer
                    .operation(callee, signature, &params)
                    .unwrap_or_else(|| lowerer.undefined(callee.decl, signature.result)),
            };
            lowerer.leave(Some(result));
        });
    }

    fn undefined(&mut self, decl: DeclId, result: Ty) -> Val {
        let name = self.program.qualified_name(decl);
        let name = name.trim_start_matches('.');
        if self.program.decls[decl].is_library() {
            self.unavailable(
                codes::UNAVAILABLE,
                format!("`{name}` is not available for the target `{}`", self.module.target.name()),
            );
            return self.zero(result);
        }
        let error = Diagnostic::error(
            codes::UNRESOLVED_SYMBOL,
            self.blame(),
            format!("`{name}` is declared, but nothing defines it"),
        );
        let is_replaced = [AttributeKind::ForwardDerivative, AttributeKind::BackwardDerivative]
            .into_iter()
            .any(|kind| self.program.decls[decl].is_marked(kind));
        match self.building.last().filter(|_| is_replaced) {
            Some(&(function, _)) => self.undefined.push((function, error)),
            None => self.program.diagnostics.push(error),
        }
        self.zero(result)
    }

    /// A function needs no definition if only its custom derivative is ever called.
    pub fn report_undefined_functions(&mut self) {
        for (undefined, error) in self.undefined.drain(..) {
            if self.module.reachable().contains(&undefined) {
                self.program.diagnostics.push(error);
            }
        }
    }

    pub fn parameter_places(&mut self, signature: &Signature, known: &[Known]) -> Vec<Place> {
        let mut places = Vec::new();
        for (param, index) in signature.params.iter().zip(0..) {
            let (value, ty) = match known.get(index as usize) {
                Some(&Known::Type(actual)) => (Value::Param(index), actual),
                Some(&Known::Constant(constant, actual)) => (Value::Const(constant), actual),
                _ => (Value::Param(index), param.ty),
            };
            places.push(if param.direction == Direction::In {
                Place::Value(Val { value, ty })
            } else {
                Place::Pointer(value, ty)
            });
        }
        if let Some(error) = signature.throws {
            let count = self.draft.function.params.len() as u32;
            self.frame.exits.error = Some((Place::Pointer(Value::Param(count - 2), error), Value::Param(count - 1)));
        }
        places
    }

    pub fn run_body(&mut self, body: &Body, signature: &Signature, params: Vec<Place>, is_constructor: bool) {
        for (index, (mut place, param)) in params.into_iter().zip(&signature.params).enumerate() {
            let local = &body.locals[LocalId::new(index)];
            if local.is_written && param.direction == Direction::In {
                let is_unsized = matches!(self.program.types.kind(param.ty), slang_sema::TyKind::Array(..));
                let (value, ty) = (self.load(&place), if is_unsized { place.ty() } else { param.ty });
                place = self.variable(local.name, ty);
                let value = self.adapt(value, ty);
                self.store(&place, value.value);
            }
            self.frame.locals[index] = Some(place);
        }
        if is_constructor {
            let this = self.variable(Symbol::new("this"), signature.result);
            let initial = match self.program.field_defaults(signature.result) {
                Some(defaults) => self.closed_expr(&defaults),
                None => self.zero(signature.result),
            };
            self.store(&this, initial.value);
            self.frame.locals[signature.params.len()] = Some(this.clone());
            self.frame.exits.constructed = Some(this);
        }
        self.scope(&body.statements);
        if signature.result != Ty::VOID && !is_constructor {
            self.check_returns(body);
        }
        if self.draft.function.result != Type::VOID || !self.frame.exits.outputs.is_empty() {
            self.leave(None);
        }
    }
}
