//! What lasts as long as lowering does: the module so far, and what each part of the program has become in it.

use crate::Request;
use crate::autodiff::Derivatives;
use crate::body::Val;
use crate::differentials::Differentials;
use crate::dynamic::{Dispatchers, Existentials};
use crate::globals::GlobalValue;
use crate::instances::Instances;
use crate::library::Library;
use crate::types::TypeTable;
use slang_base::{Code, Diagnostic, Map, Span};
use slang_ir::{Draft, FuncId, Module, Stage, Value};
use slang_sema::{DeclId, List, Program, Ty};

pub(crate) struct Lowerer<'a> {
    pub program: &'a mut Program,
    pub request: &'a Request,
    pub module: Module,
    /// The code that is being lowered. It is [`Span::NONE`] within the library.
    pub span: Span,
    pub site: Site,
    pub types: TypeTable,
    pub globals: Map<(DeclId, List), GlobalValue>,
    pub instances: Instances,
    pub library: Library,
    pub existentials: Existentials,
    pub dispatchers: Dispatchers,
    pub differentials: Differentials,
    pub derivatives: Derivatives,
    /// Once instantiation has hit a limit, no more generic bodies are lowered.
    pub has_run_away: bool,
}

/// How lowering came to be where it is. Work that is put off keeps the site at which it was asked for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Site {
    /// The function that is being written.
    pub function: Option<FuncId>,
    /// The nearest call in the user's code on the way to it.
    pub caller: Span,
    /// The entry point at the start of that way, and its stage.
    pub entry_point: Span,
    pub stage: Option<Stage>,
    /// How many calls lie on the way.
    pub depth: u32,
}

impl<'a> Lowerer<'a> {
    pub fn new(program: &'a mut Program, request: &'a Request) -> Self {
        Lowerer {
            program,
            request,
            module: Module::new(request.target, request.layouts),
            span: Span::NONE,
            site: Site::default(),
            types: TypeTable::default(),
            globals: Map::default(),
            instances: Instances::default(),
            library: Library::default(),
            existentials: Existentials::default(),
            dispatchers: Dispatchers::default(),
            differentials: Differentials::default(),
            derivatives: Derivatives::default(),
            has_run_away: false,
        }
    }

    /// The nearest place in the user's code.
    pub fn blame(&self) -> Span {
        self.span.or(self.site.caller)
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
        Val { value: Value::Const(self.module.zero(lowered)), ty }
    }

    /// For [`Self::resume_at`].
    pub fn here(&self) -> Site {
        Site { caller: self.blame(), ..self.site }
    }

    /// Does some work as if at the site where it was asked for.
    pub fn resume_at<T>(&mut self, site: Site, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer_site = std::mem::replace(&mut self.site, site);
        let outer_span = std::mem::replace(&mut self.span, site.caller);
        let result = work(self);
        self.site = outer_site;
        self.span = outer_span;
        result
    }

    /// Gives a declared function the body that `write` emits, in place of any that it had.
    pub fn write_body(&mut self, id: FuncId, write: impl FnOnce(&mut Self, &mut Draft)) {
        let declared = &self.module.functions[id];
        let mut draft = Draft::new(declared.variant(declared.params.clone(), declared.result));
        draft.function.annotations = declared.annotations.clone();
        // A body may name a struct whose fields are still being lowered without being a part of it.
        let open_structs = std::mem::take(&mut self.types.open_structs);
        let site = Site { function: Some(id), depth: self.site.depth + 1, ..self.here() };
        self.instances.being_written.push(id);
        self.resume_at(site, |lowerer| {
            lowerer.span = draft.span;
            write(lowerer, &mut draft);
        });
        self.instances.being_written.pop();
        self.types.open_structs = open_structs;
        self.module.functions[id] = draft.finish();
    }
}
