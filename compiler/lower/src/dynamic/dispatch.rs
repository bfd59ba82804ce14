//! Calls whose generic arguments are interface types: made directly where the real type is known, and otherwise
//! through a function that switches on the tag.

use crate::body::{BodyLowerer, Frame, Place, Val};
use crate::emit::Emit;
use crate::lowerer::Site;
use crate::types::identifier;
use crate::{Lowerer, codes};
use slang_base::lists::*;
use slang_base::{Code, Map, Span, limits};
use slang_ir::{self as ir, FuncId, Function, Value};
use slang_sema::{AttributeKind, Callee, Direction, Signature, Ty, TyKind};
use std::rc::Rc;

#[derive(Default)]
pub(crate) struct Dispatchers {
    all: Vec<Dispatcher>,
    positions: Map<FuncId, usize>,
    known: Map<(Action, Vec<Ty>), FuncId>,
    /// How many dispatchers each generic function has.
    combinations: Map<slang_sema::DeclId, usize>,
    /// Uses of an existential that are errors if it turns out to hold more than one type.
    needing_one_type: Vec<(usize, slang_base::Diagnostic)>,
}

#[derive(Clone)]
struct Dispatcher {
    action: Action,
    signature: Rc<Signature>,
    /// For the derivative of another dispatcher: that one, whose cases are differentiated.
    primal: Option<(usize, slang_sema::Derivative)>,
    function: FuncId,
    existential: usize,
    /// One for each member of the existential so far, with the dispatcher's own signature.
    cases: Vec<FuncId>,
    site: Site,
    /// How many cases it had when it was given a body early, for a derivative to look at.
    drafted_cases: Option<usize>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Action {
    Call(Callee, Opening),
    /// To another dynamic type.
    Convert(Ty),
}

/// Which value tells the real type, and what that then replaces.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Opening {
    /// An argument whose declared type is the generic parameter.
    Argument { argument: usize, generic: usize },
    /// One more value, after the arguments. Its type is replaced wherever it occurs.
    Selector,
}

impl Dispatchers {
    pub fn has(&self, function: FuncId) -> bool {
        self.positions.contains_key(&function)
    }

    /// The method that `function` dispatches, if it does.
    pub fn callee(&self, function: FuncId) -> Option<&Callee> {
        match &self.all[*self.positions.get(&function)?] {
            Dispatcher { action: Action::Call(callee, _), primal: None, .. } => Some(callee),
            _ => None,
        }
    }

    fn add(&mut self, dispatcher: Dispatcher) {
        self.positions.insert(dispatcher.function, self.all.len());
        self.all.push(dispatcher);
    }

    /// Whether a dispatcher has gained a case since it was drafted. If so, all drafts are forgotten.
    pub fn take_outdated_drafts(&mut self) -> bool {
        let is_outdated = self.all.iter().any(|it| it.drafted_cases.is_some_and(|count| count != it.cases.len()));
        if is_outdated {
            self.all.iter_mut().for_each(|dispatcher| dispatcher.drafted_cases = None);
        }
        is_outdated
    }
}

impl Action {
    fn opened_argument(&self, count: usize) -> usize {
        match *self {
            Action::Call(_, Opening::Argument { argument, .. }) => argument,
            _ => count - 1,
        }
    }
}

impl BodyLowerer<'_, '_> {
    /// `None` if no generic argument needs a real type in place of a dynamic one.
    pub fn call_dynamically(&mut self, callee: &Callee, args: &[Place], selector: Option<Place>) -> Option<Val> {
        let generics = self.cx.program.types.items(callee.args);
        if !generics.iter().any(|&generic| self.cx.is_dynamic(generic)) {
            return None;
        }
        self.cx.check_dynamic_arguments(callee, &generics, args);
        let mut args = args.to_vec();
        let mut signature = self.cx.program.signature_of(callee);
        let (opening, dynamic) = match self.cx.opening_argument(callee, &generics) {
            Some((argument, generic)) => (Opening::Argument { argument, generic }, generics[generic]),
            None => {
                let selector = selector?;
                let dynamic = self
                    .cx
                    .root_of(generics.iter().copied().rfind(|&generic| self.cx.is_dynamic(generic))?, selector.ty());
                Rc::make_mut(&mut signature).params.push(slang_sema::Parameter::new(
                    "selector",
                    dynamic,
                    Direction::In,
                ));
                args.push(selector);
                (Opening::Selector, dynamic)
            }
        };
        let action = Action::Call(callee.clone(), opening);
        let opened = action.opened_argument(args.len());
        if !self.cx.is_dynamic(args[opened].ty()) {
            return Some(self.call_opened(callee, opening, dynamic, args));
        }
        if self
            .cx
            .program
            .requiring_interface(callee.decl)
            .is_some_and(|interface| self.cx.program.decls[interface].is_marked(AttributeKind::Specialize))
        {
            let message =
                format!("`{}` is marked `[Specialize]`, but its type is not known here", self.cx.program.show(dynamic));
            self.cx.need_one_type(dynamic, codes::SPECIALIZE_ONLY, self.cx.blame(), message);
        }
        // Other arguments stay as exactly typed as they are.
        for (param, arg) in
            Rc::make_mut(&mut signature).params.iter_mut().zip(&args).filter(|pair| pair.0.direction == Direction::In)
        {
            param.ty = arg.ty();
        }
        let name = self.cx.function_name(callee);
        Some(self.dispatch(action, signature, args, name.as_str()))
    }

    /// The opening value among `args` has its real type by now.
    fn call_opened(&mut self, callee: &Callee, opening: Opening, dynamic: Ty, mut args: Vec<Place>) -> Val {
        let mut generics = self.cx.program.types.items(callee.args).to_vec();
        match opening {
            Opening::Argument { argument, generic } => generics[generic] = args[argument].ty(),
            Opening::Selector => {
                let real = args.pop().map_or(Ty::ERROR, |selector| selector.ty());
                generics.iter_mut().for_each(|generic| *generic = self.cx.program.replace(*generic, dynamic, real));
            }
        }
        self.cx.program.rebase_requirement(callee.decl, &mut generics);
        let callee = Callee { args: self.cx.program.types.list(&generics), ..callee.clone() };
        self.call(callee, args, None)
    }

    pub fn convert_dynamically(&mut self, value: Val, ty: Ty) -> Val {
        let signature = Signature::new(vec![slang_sema::Parameter::new("value", value.ty, Direction::In)], ty);
        self.dispatch(
            Action::Convert(ty),
            Rc::new(signature),
            vec![Place::Value(value)],
            &format!("as {}", self.cx.program.show(ty)),
        )
    }

    fn dispatch(&mut self, action: Action, signature: Rc<Signature>, args: Vec<Place>, name: &str) -> Val {
        let key = (action.clone(), signature.params.iter().mapped(|param| param.ty));
        let function = self.cx.dispatchers.known.get(&key).copied().unwrap_or_else(|| {
            self.cx.count_combination(&action, name);
            let function = self.cx.declare_like(name, &signature);
            let existential = self.cx.existential_index(signature.params[action.opened_argument(args.len())].ty);
            let signature = signature.clone();
            self.cx.dispatchers.add(Dispatcher {
                action,
                signature,
                primal: None,
                function,
                existential,
                cases: Vec::new(),
                site: self.cx.here(),
                drafted_cases: None,
            });
            self.cx.dispatchers.known.insert(key, function);
            function
        });
        self.invoke(function, &signature, &[], args)
    }

    /// A tag that names no member goes to the last.
    fn switch_on_tag(&mut self, dispatcher: &Dispatcher, members: &[(Ty, u32)]) {
        let args: Vec<Value> = (0..self.draft.function.params.len() as u32).mapped(Value::Param);
        let opened = dispatcher.action.opened_argument(dispatcher.signature.params.len());
        let call = |lowerer: &mut Self, case: FuncId| {
            let result = lowerer.b().call(case, &args);
            lowerer.return_value(result);
        };
        let Some((&last, rest)) = dispatcher.cases.split_last() else {
            let result = self.draft.function.result;
            let nothing = self.b().zero(result);
            return self.return_value(nothing);
        };
        if !rest.is_empty() {
            let value =
                if self.b().space_of(args[opened]).is_some() { self.b().load(args[opened]) } else { args[opened] };
            let selector = self.tag_of(value);
            let label = self.draft.function.new_label();
            let case = |(&case, member): (&FuncId, &(Ty, u32))| ir::Case {
                values: vec![member.1.into()],
                is_default: false,
                body: self.nested(|lowerer| call(lowerer, case)),
            };
            let cases = rest.iter().zip(members).mapped(case);
            self.b().push(ir::Stmt::Switch { label, selector, cases });
        }
        call(self, last);
    }
}

impl Lowerer<'_> {
    /// A generic function is compiled for each combination of the types that its arguments may hold.
    fn count_combination(&mut self, action: &Action, name: &str) {
        let Action::Call(callee, Opening::Argument { argument: 1.., .. }) = action else { return };
        let count = self.dispatchers.combinations.entry(callee.decl).or_default();
        *count += 1;
        if *count == limits::TYPE_COMBINATIONS {
            let message = format!(
                "the arguments of `{name}` hold more than {} combinations of types; let it take the interfaces",
                limits::TYPE_COMBINATIONS
            );
            self.program.diagnostics.error(codes::LIMIT_EXCEEDED, self.blame(), message);
        }
    }

    fn need_one_type(&mut self, dynamic: Ty, code: Code, span: Span, message: String) {
        let existential = self.existential_index(dynamic);
        self.dispatchers.needing_one_type.push((existential, slang_base::Diagnostic::error(code, span, message)));
    }

    /// From version 2025, the language gives a generic only types that are known at compile time.
    fn check_dynamic_arguments(&mut self, callee: &Callee, generics: &[Ty], args: &[Place]) {
        let declared = self.program.signature(callee.decl);
        if !self.program.is_modern_decl(callee.decl) || self.program.requiring_interface(callee.decl).is_some() {
            return;
        }
        for (param, arg) in declared.params.iter().zip(args) {
            if let TyKind::Param(generic) = self.program.types.kind(param.ty)
                && self.program.decls[generic]
                    .parent
                    .is_some_and(|owner| self.program.decls[owner].kind != slang_sema::DeclKind::Struct)
                && self.is_dynamic(arg.ty())
                && self.is_dynamic(generics[self.program.decls[generic].index as usize])
            {
                let name = self.program.decls[callee.decl].name;
                let shown = self.program.show(arg.ty());
                let message = format!(
                    "`{name}` is generic, so it needs a concrete type, not `{shown}`; let it take the interface"
                );
                self.need_one_type(arg.ty(), codes::SPECIALIZED_WITH_INTERFACE, self.blame(), message);
            }
        }
    }

    /// An interface-typed value is unpacked to be used, so a reference to it would not be to what is used.
    pub fn check_reference_parameter(&mut self, ty: slang_ir::Type, span: Span) {
        for existential in self.existentials_within(ty) {
            let message = "what holds an interface-typed value cannot be passed by reference; use `inout`";
            self.dispatchers
                .needing_one_type
                .push((existential, slang_base::Diagnostic::error(codes::REF_IN_DISPATCH, span, message)));
        }
    }

    /// The first argument that has the type of a constrained generic parameter which was given a dynamic type.
    fn opening_argument(&mut self, callee: &Callee, generics: &[Ty]) -> Option<(usize, usize)> {
        let declared = self.program.signature(callee.decl);
        if self.library_op(callee.decl).is_some() {
            return None;
        }
        declared.params.iter().enumerate().find_map(|(argument, param)| {
            let TyKind::Param(generic) = self.program.types.kind(param.ty) else { return None };
            let index = self.program.decls[generic].index as usize;
            // A type's own parameter is part of `this`, which cannot change with the argument.
            let owner = self.program.decls[generic].parent.map(|owner| self.program.decls[owner].kind);
            let is_free = owner != Some(slang_sema::DeclKind::Struct)
                && (argument == 0
                    || !declared.has_this
                    || index >= self.program.decls[callee.decl].outer_count as usize);
            (self.is_dynamic(generics[index])
                && param.direction != Direction::Out
                && is_free
                && self.program.is_constrained(callee.decl, generic))
            .then_some((argument, index))
        })
    }

    /// The type in a chain of associated types that a value of type `selector` stands for.
    fn root_of(&mut self, mut ty: Ty, selector: Ty) -> Ty {
        while let TyKind::Associated(_, args) = self.program.types.kind(ty)
            && ty != selector
            && let Some(&base) = self.program.types.items(args).last()
        {
            ty = base;
        }
        ty
    }

    /// A function of the compiler's own with this signature.
    pub fn declare_like(&mut self, name: &str, signature: &Signature) -> FuncId {
        let mut params = signature
            .params
            .iter()
            .mapped(|param| self.plain_parameter(identifier(param.name.as_str()).as_str(), param.ty, param.direction));
        params.extend(self.error_parameters(signature));
        let function = Function::new(identifier(name), params, self.lower_type(signature.result), Span::NONE);
        self.module.functions.push(function)
    }

    /// Lowers a case for each type that a dispatcher has not met yet. Those may bring more types in turn.
    pub fn extend_dispatchers(&mut self) -> bool {
        let mut next = 0;
        let mut has_grown = false;
        while let Some(dispatcher) = self.dispatchers.all.get(next).filter(|_| !self.program.diagnostics.has_errors()) {
            let Some(&(member, _)) = self.existentials.all[dispatcher.existential].members.get(dispatcher.cases.len())
            else {
                next += 1;
                continue;
            };
            let Dispatcher { action, signature, primal, cases, site, .. } = dispatcher.clone();
            let case = match primal {
                None => self.resume_at(site, |this| this.dispatch_case(action, &signature, member)),
                Some((primal, derivative)) => match self.dispatchers.all[primal].cases.get(cases.len()) {
                    Some(&case) => self.resume_at(site, |this| this.derive(case, derivative)),
                    None => return true,
                },
            };
            self.drain_worklist();
            self.dispatchers.all[next].cases.push(case);
            has_grown = true;
        }
        has_grown
    }

    /// Makes `derived` the dispatcher whose cases are the derivatives of those of `function`.
    pub fn derive_dispatcher(&mut self, function: FuncId, derived: FuncId, derivative: slang_sema::Derivative) {
        let position = self.dispatchers.positions[&function];
        let primal = self.dispatchers.all[position].clone();
        let primal_of = Some((position, derivative));
        self.dispatchers.add(Dispatcher {
            primal: primal_of,
            function: derived,
            cases: Vec::new(),
            drafted_cases: None,
            ..primal
        });
    }

    /// Gives a dispatcher a body with the cases that are known so far.
    pub fn draft_dispatcher(&mut self, function: FuncId) {
        let position = self.dispatchers.positions[&function];
        if self.dispatchers.all[position].drafted_cases.is_none() {
            while self.extend_dispatchers() {}
            let dispatcher = &mut self.dispatchers.all[position];
            dispatcher.drafted_cases = Some(dispatcher.cases.len());
            let dispatcher = dispatcher.clone();
            let members = self.existentials.all[dispatcher.existential].members.clone();
            self.build(function, Frame::default(), |lowerer| lowerer.switch_on_tag(&dispatcher, &members));
        }
    }

    fn dispatch_case(&mut self, action: Action, signature: &Signature, member: Ty) -> FuncId {
        let case = self.declare_like("case", signature);
        self.module.functions[case].annotations.calls.force_inline = true;
        self.build(case, Frame::default(), |lowerer| {
            let mut args = lowerer.parameter_places(signature, &[]);
            let opened = action.opened_argument(args.len());
            let dynamic = args[opened].ty();
            args[opened] = lowerer.viewed_as(args[opened].clone(), member);
            lowerer.frame.exits.result = Some(signature.result);
            let result = match &action {
                Action::Call(callee, opening) => lowerer.call_opened(callee, *opening, dynamic, args),
                Action::Convert(_) => lowerer.load(&args[0]),
            };
            lowerer.leave(Some(result));
        });
        case
    }

    pub fn finish_dispatchers(&mut self) {
        for (existential, error) in std::mem::take(&mut self.dispatchers.needing_one_type) {
            if self.existentials.all[existential].members.len() > 1 {
                self.program.diagnostics.push(error);
            }
        }
        let mut functions = Vec::new();
        for dispatcher in std::mem::take(&mut self.dispatchers).all {
            let existential = &self.existentials.all[dispatcher.existential];
            let members = existential.members.clone();
            let name = self.program.show(existential.ty);
            self.span = dispatcher.site.caller;
            // An associated type has no values where its interface has none, which is reported by itself.
            if members.is_empty() && self.program.is_interface(existential.ty) {
                self.program.diagnostics.push(super::existentials::no_conformances(&name, dispatcher.site.caller));
            }
            self.build(dispatcher.function, Frame::default(), |lowerer| lowerer.switch_on_tag(&dispatcher, &members));
            functions.push((dispatcher.function, dispatcher.site.caller));
        }
        for (function, span) in functions {
            let mut callees = Vec::new();
            self.module.functions[function].for_each_inst(&mut |_, inst| {
                callees.push_all(if let ir::Op::Call(callee) = inst.op { Some(callee) } else { None })
            });
            if self.module.reachable_from(&callees).contains(&function) {
                let message = format!(
                    "`{}` may call itself through an interface; shaders cannot recurse",
                    self.module.functions[function].name
                );
                return self.program.diagnostics.error(codes::RECURSION, span, message);
            }
        }
    }
}
