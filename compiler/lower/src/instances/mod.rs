//! Instances of functions: one for each set of generic arguments, and for what else is known of a call.
//!
//! A call only declares its callee. The body waits in a worklist, so that the compiler's stack does not grow with the
//! shader's.

mod chain;
mod declare;
mod requirements;
mod witnesses;
mod worklist;

use crate::Lowerer;
use crate::codes;
use slang_base::lists::*;
use slang_base::{Diagnostic, Map, Set, limits};
use slang_ir::{ConstId, FuncId, Stage, Type};
use slang_sema::{Body, Callee, List, Ty, Witness};
use std::rc::Rc;
use worklist::Pending;

pub(crate) use requirements::Fit;

#[derive(Default)]
pub(crate) struct Instances {
    /// More than one only for a function that differs between stages, each with the stage that it was made for.
    functions: Map<Instance, Vec<(Option<Stage>, FuncId)>>,
    pub sources: Map<FuncId, Source>,
    /// The function that first called each instance.
    first_callers: Map<FuncId, FuncId>,
    /// Where that call is.
    first_calls: Map<FuncId, slang_base::Span>,
    pending: Map<FuncId, Pending>,
    /// The next to be lowered is last. It may also name some that were needed early, and are pending no more.
    worklist: Vec<FuncId>,
    pub being_written: Vec<FuncId>,
    /// The functions that have a body, as do all that they reach.
    complete: Set<FuncId>,
    /// Whether each function, of those for which it is known, would differ in another stage.
    depends_on_stage: Map<FuncId, bool>,
    /// How many of the module's functions have been searched for recursion.
    searched: usize,
    /// The functions that have a custom derivative but no definition, each with the error that calling it is.
    pub undefined: Vec<(FuncId, Diagnostic)>,
    /// For a function that returns an interface: the one type that it has returned so far, if there is just one.
    pub exact_results: Map<FuncId, Option<Ty>>,
    witnesses: Map<Callee, Option<Witness>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Instance {
    pub callee: Callee,
    /// One for each parameter.
    pub known: Vec<Known>,
}

/// What an instance may rely on about one argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Known {
    Nothing,
    /// The type that an interface-typed or unsized parameter really has.
    Type(Ty),
    /// The value of a `constexpr` parameter.
    Constant(ConstId, Ty),
    /// A constant of a pack's type, which has the pack's string literals in their places and zeros in the others.
    Strings(ConstId),
    /// A pointer parameter is given the address of a variable, which is no device address.
    Address,
}

#[derive(Clone)]
pub(crate) enum Implementation {
    /// By the callee's own declaration.
    Declared,
    /// By a body that the checker wrote, to fit a member to a requirement.
    Adapter(Rc<Body>),
    DifferentialZero,
    DifferentialSum,
}

/// What an IR function was made from.
#[derive(Clone)]
pub(crate) enum Source {
    Instance(Callee),
    /// An element-wise function, on the shape of this type.
    Widened(FuncId, Type),
}

impl Source {
    pub fn callee(&self) -> Option<&Callee> {
        match self {
            Source::Instance(callee) => Some(callee),
            Source::Widened(..) => None,
        }
    }
}

impl Lowerer<'_> {
    /// The function for a callee, with nothing known of its arguments.
    pub fn function(&mut self, callee: &Callee) -> FuncId {
        // Where nothing implements it, that is an error already, and any stand-in will do.
        let (callee, implementation) =
            self.implementation(callee).unwrap_or((callee.clone(), Implementation::DifferentialZero));
        let known = vec![Known::Nothing; self.program.signature(callee.decl).params.len()];
        self.instance(Instance { callee, known }, implementation)
    }

    pub fn instance(&mut self, instance: Instance, implementation: Implementation) -> FuncId {
        if let Some(id) = self.existing(&instance) {
            return id;
        }
        let signature = self.program.signature_of(&instance.callee);
        let id = self.declare_function(&instance, &signature, &implementation);
        self.instances.functions.entry(instance.clone()).or_default().push((self.site.stage, id));
        self.instances.sources.insert(id, Source::Instance(instance.callee.clone()));
        self.instances.first_callers.extend(self.site.function.map(|caller| (id, caller)));
        let is_declared = matches!(implementation, Implementation::Declared);
        if self.is_runaway(&instance) || is_declared && self.define_as_intrinsic(id, &instance.callee, &signature) {
            return id;
        }
        self.schedule(id, Pending { instance, signature, implementation, site: self.here() });
        id
    }

    pub fn callee_of(&self, function: FuncId) -> Option<&Callee> {
        self.instances.sources.get(&function)?.callee()
    }

    fn existing(&mut self, instance: &Instance) -> Option<FuncId> {
        let made = self.instances.functions.get(instance)?;
        if let Some(&(_, id)) = made.iter().find(|(stage, _)| *stage == self.site.stage) {
            return Some(id);
        }
        let (_, first) = made[0];
        (!self.depends_on_stage(first)).then_some(first)
    }

    /// Asking for the stage makes the function that is being written belong to it.
    pub fn current_stage(&mut self) -> Option<Stage> {
        self.instances.depends_on_stage.extend(self.site.function.map(|function| (function, true)));
        self.site.stage
    }

    fn depends_on_stage(&mut self, root: FuncId) -> bool {
        for id in self.callees_first(root, |this, id| this.instances.depends_on_stage.contains_key(&id)) {
            let instances = &self.instances;
            let is_unseen = instances.pending.contains_key(&id) || instances.being_written.contains(&id);
            let calls_one = self.calls_in(id).iter().any(|call| instances.depends_on_stage.get(&call.0) == Some(&true));
            self.instances.depends_on_stage.insert(id, is_unseen || calls_one);
        }
        self.instances.depends_on_stage[&root]
    }

    /// Whether a generic keeps instantiating itself with new arguments.
    fn is_runaway(&mut self, instance: &Instance) -> bool {
        if instance.callee.args == List::EMPTY && instance.known.iter().all(|known| *known == Known::Nothing) {
            return false;
        }
        if self.has_run_away {
            return true;
        }
        let limit = limits::INSTANTIATION_DEPTH;
        let callers = std::iter::successors(self.site.function, |id| self.instances.first_callers.get(id).copied());
        let is_same = |id: &FuncId| self.callee_of(*id).is_some_and(|callee| callee.decl == instance.callee.decl);
        // Counting at every depth would take time that grows with its square.
        let is_due = self.site.depth > limit && self.site.depth % limit < 8;
        let message = if is_due && callers.count_where(is_same) > limit as usize {
            format!("`{}` instantiates itself more than {limit} deep", self.program.decls[instance.callee.decl].name)
        } else if self.program.types.items(instance.callee.args).iter().any(|&arg| self.program.types.is_oversized(arg))
        {
            let name = self.program.decls[instance.callee.decl].name;
            format!("the generic arguments of `{name}` grow beyond {} parts", limits::TYPE_SIZE)
        } else if self.instances.functions.len() > limits::INSTANCES {
            format!("generic functions have more than {} instances", limits::INSTANCES)
        } else {
            return false;
        };
        self.error(codes::LIMIT_EXCEEDED, message);
        self.has_run_away = true;
        true
    }
}
