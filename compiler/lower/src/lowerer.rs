//! The state of lowering: the module so far, and the function now being built.

use crate::autodiff::Derivatives;
use crate::dispatch::Dispatchers;
use crate::existentials::Existentials;
use crate::functions::{Instance, Origin};
use crate::globals::GlobalValue;
use crate::places::{Place, Val};
use crate::stmts::Exits;
use crate::{Request, codes};
use slang_base::{Code, Diagnostic, Map, Span, Symbol, limits};
use slang_ir::{Block, Builder, Draft, EnumId, FuncId, Function, Module, Stage, Type};
use slang_sema::{Body, DeclId, List, Program, Ty};
use std::rc::Rc;

pub(crate) struct Lowerer<'a> {
    pub program: &'a mut Program,
    pub request: &'a Request,
    pub module: Module,
    pub draft: Draft,
    pub frame: Frame,
    /// The stage of the entry point that is being lowered.
    pub stage: Option<Stage>,
    pub types: Map<Ty, Type>,
    /// The structs whose fields are being lowered, since the last pointer.
    pub open_structs: Vec<Type>,
    /// How many fields each struct has, counting those of the structs within it.
    pub field_counts: Map<Type, u32>,
    /// What [`Self::with_bound_handles`] has made of each struct.
    pub bound_structs: Map<Type, Type>,
    pub enums: Map<DeclId, EnumId>,
    pub globals: Map<(DeclId, List), GlobalValue>,
    pub instances: Map<Instance, FuncId>,
    pub origins: Map<FuncId, Origin>,
    /// The instances whose bodies are being lowered.
    pub unfinished: slang_base::Set<FuncId>,
    /// Once instantiation has hit a limit, no more generic bodies are lowered.
    pub has_run_away: bool,
    /// The functions that have a custom derivative but no definition, each with the error that calling it is.
    pub undefined: Vec<(FuncId, Diagnostic)>,
    /// For a function that returns an interface: the one type that it has returned so far, if there is just one.
    pub exact_results: Map<FuncId, Option<Ty>>,
    pub witnesses: Map<slang_sema::Callee, Option<slang_sema::Witness>>,
    /// Element-wise functions on vectors and matrices, by the scalar function and the shape of `bool`s.
    pub widened: Map<(FuncId, Type), FuncId>,
    pub existentials: Existentials,
    pub dispatchers: Dispatchers,
    pub derivatives: Derivatives,
    /// The functions being built, outermost first, each with the place in the user's code that it had reached.
    pub building: Vec<(FuncId, Span)>,
    /// The functions that would differ in another stage.
    pub stage_dependent: slang_base::Set<FuncId>,
}

/// One body being lowered: a function's, or that of an initialiser within it.
#[derive(Default)]
pub(crate) struct Frame {
    pub args: Rc<[Ty]>,
    pub body: Option<Rc<Body>>,
    pub locals: Vec<Option<Place>>,
    /// The element that `each` stands for.
    pub each: Option<usize>,
    /// What `ExprKind::Current` stands for.
    pub current: Option<Val>,
    /// What `ExprKind::Early` stands for.
    pub early: Option<Val>,
    pub exits: Exits,
}

impl Frame {
    pub fn new(args: Rc<[Ty]>, body: Option<Rc<Body>>) -> Frame {
        let locals = vec![None; body.as_ref().map_or(0, |body| body.locals.len())];
        Frame { args, body, locals, ..Frame::default() }
    }
}

impl<'a> Lowerer<'a> {
    pub fn new(program: &'a mut Program, request: &'a Request) -> Self {
        Lowerer {
            program,
            request,
            module: Module::new(request.target, request.layouts),
            draft: scratch_draft(Span::NONE),
            frame: Frame::default(),
            stage: None,
            types: Map::default(),
            open_structs: Vec::new(),
            field_counts: Map::default(),
            bound_structs: Map::default(),
            enums: Map::default(),
            globals: Map::default(),
            instances: Map::default(),
            origins: Map::default(),
            unfinished: slang_base::Set::default(),
            has_run_away: false,
            undefined: Vec::new(),
            exact_results: Map::default(),
            witnesses: Map::default(),
            widened: Map::default(),
            existentials: Existentials::default(),
            dispatchers: Dispatchers::default(),
            derivatives: Derivatives::default(),
            building: Vec::new(),
            stage_dependent: slang_base::Set::default(),
        }
    }
}

pub(crate) fn scratch_draft(span: Span) -> Draft {
    Draft::new(Function::new(Symbol::new("constant"), Vec::new(), Type::VOID, span))
}

impl Lowerer<'_> {
    #[inline(always)]
    pub fn b(&mut self) -> Builder<'_> {
        Builder { module: &mut self.module, draft: &mut self.draft }
    }

    /// `ty` with the current generic arguments put in.
    pub fn concrete(&mut self, ty: Ty) -> Ty {
        if self.program.types.is_open(ty) {
            self.program.substitute_at(ty, &self.frame.args, self.frame.each)
        } else {
            ty
        }
    }

    pub fn concrete_list(&mut self, list: List) -> List {
        self.program.substitute_list(list, &self.frame.args, self.frame.each)
    }

    /// The nearest place in the user's code.
    pub fn blame(&self) -> Span {
        self.building.iter().rev().fold(self.draft.span, |span, outer| span.or(outer.1))
    }

    pub fn error(&mut self, code: Code, message: impl Into<String>) {
        self.program.diagnostics.push(Diagnostic::error(code, self.blame(), message));
    }

    /// Reports an error, and gives some value of the type so that lowering can go on.
    pub fn fail(&mut self, code: Code, message: impl Into<String>, ty: Ty) -> Val {
        self.error(code, message);
        self.zero(ty)
    }

    pub fn zero(&mut self, ty: Ty) -> Val {
        let lowered = self.lower_type(ty);
        Val { value: self.b().zero(lowered), ty }
    }

    pub fn in_frame<T>(&mut self, frame: Frame, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.frame, frame);
        let result = lower(self);
        self.frame = outer;
        result
    }

    /// Collects what `lower` emits into a block of its own.
    pub fn nested(&mut self, lower: impl FnOnce(&mut Self)) -> Block {
        let outer = std::mem::take(&mut self.draft.block);
        lower(self);
        std::mem::replace(&mut self.draft.block, outer)
    }

    /// Gives a declared function the body that `lower` emits.
    pub fn build(&mut self, id: FuncId, frame: Frame, lower: impl FnOnce(&mut Self)) {
        if self.building.len() > limits::CALL_DEPTH {
            return self.error(codes::LIMIT_EXCEEDED, format!("calls nest more than {} deep", limits::CALL_DEPTH));
        }
        let outer = std::mem::replace(&mut self.draft, Draft::new(self.module.functions[id].clone()));
        self.building.push((id, outer.span));
        let open_structs = std::mem::take(&mut self.open_structs);
        self.in_frame(frame, lower);
        self.open_structs = open_structs;
        self.building.pop();
        self.module.functions[id] = std::mem::replace(&mut self.draft, outer).finish();
    }

    /// Ends the current function with `value`, which is ignored if it returns nothing.
    pub fn return_value(&mut self, value: slang_ir::Value) {
        let value = (self.draft.function.result != Type::VOID).then_some(value);
        self.b().push(slang_ir::Stmt::Return(value));
    }
}
