//! The database: all modules loaded so far, and what is true of their declarations and types.
//!
//! Each fact is worked out when it is first asked for, and remembered. Where that takes checking syntax, the query
//! starts a `BodyChecker` of its own, so no answer depends on which body happened to ask.

mod bodies;
mod classes;
mod conformance;
mod constants;
mod constraints;
mod custom_derivatives;
pub(crate) mod decl;
mod declared;
mod differentiable;
mod differential;
mod entry_points;
mod fields;
mod generic_arguments;
mod inference;
mod library_types;
mod matrix_order;
mod signature;
mod viewpoint;
mod witness;

pub(crate) use conformance::Conformances;
pub(crate) use custom_derivatives::ASSOCIATIONS;
pub(crate) use declared::base_syntax;
pub use entry_points::{EntryPoint, EntryRequest};
pub use fields::Field;
pub(crate) use inference::InferenceFailure;
pub use library_types::{CooperativeKind, LibraryType};
pub(crate) use signature::{direction_of, is_mesh_array, is_no_diff, mesh_output_type};
pub(crate) use viewpoint::Viewpoint;
pub use witness::Witness;

use crate::link::Link;
use crate::names::{Module, Scopes};
use crate::{Decl, DeclId, List, ModuleId, Signature, Ty, Types};
use slang_base::lists::*;
use slang_base::{Arena, Code, Diagnostics, Map, SourceMap, Span, limits};
use slang_syntax::{FileSystem, PreprocessOptions};
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Options {
    pub preprocess: PreprocessOptions,
    /// `-unscoped-enum`: the cases of a plain `enum` are visible beside it.
    pub unscoped_enums: bool,
    /// `-zero-initialize`: a variable with no initialiser starts as `{}`.
    pub zero_initialize: bool,
    /// `-msvc-style-bitfield-packing`: from the high bits down, and a new word for each width of type.
    pub msvc_bit_fields: bool,
    /// `-disable-short-circuit`: `&&` and `||` evaluate both sides, as in HLSL before 2021.
    pub disable_short_circuit: bool,
    /// `-ignore-capabilities`: nothing is held to a `[require]`.
    pub ignore_capabilities: bool,
}

/// One program serves many shaders: a module is read and checked once, however often it is imported.
pub struct Program {
    pub sources: SourceMap,
    pub diagnostics: Diagnostics,
    pub types: Types,
    pub decls: Arena<DeclId, Decl>,
    pub options: Options,
    /// Set by an editor, before anything is loaded.
    #[cfg(feature = "editor")]
    pub index: Option<Box<crate::editor::Index>>,
    pub(crate) files: Box<dyn FileSystem>,
    pub(crate) modules: Arena<ModuleId, Module>,
    pub(crate) scopes: Scopes,
    pub(crate) conformances: Conformances,
    pub(crate) stored_fields: Map<DeclId, Rc<[Field]>>,
    /// By a library function, its owner's generic arguments and the types of a call's: the instance that is called.
    pub(crate) library_instances: Map<(DeclId, List, List), (List, Rc<Signature>)>,
    /// By a library function and generic arguments that are plain numbers.
    pub(crate) library_signatures: Map<(DeclId, List), Rc<Signature>>,
    /// The declarations whose `Differential` is being synthesised.
    pub(crate) pending_differentials: Vec<DeclId>,
    /// Most declarations have none, and share this.
    pub(crate) no_constraints: Rc<Vec<decl::Constraint>>,
    pub(crate) needs: crate::lints::KnownNeeds,
    /// Set while a linked program is instantiated.
    pub(crate) link: Option<Link>,
    pub(crate) view: Viewpoint,
    /// Uses of generic types whose constraints are still to be checked: the context, the type and its arguments.
    /// They wait because a constraint may mention the very type that it constrains.
    pub(crate) unchecked_arguments: Vec<(DeclId, DeclId, List, Span)>,
    /// `static_assert`s that wait for linking: where each stands, its condition, and its error.
    pub(crate) linked_assertions: Vec<(DeclId, Ty, Span, String)>,
    /// How many constants and linked types are being instantiated, each for the one before.
    pub(crate) depth: u32,
    /// How many expressions, statements and lazy queries are open, which is what the stack must hold.
    pub(crate) nesting: u32,
}

/// What a query sets aside: the viewpoint, the link, and the conformances that are being worked out.
type Surroundings = (Viewpoint, Option<Link>, Vec<(Ty, DeclId)>);

impl Program {
    pub fn new(options: Options, files: Box<dyn FileSystem>) -> Program {
        let mut program = Program {
            sources: SourceMap::default(),
            diagnostics: Diagnostics::default(),
            types: Types::default(),
            decls: Arena::default(),
            options,
            #[cfg(feature = "editor")]
            index: None,
            files,
            modules: Arena::default(),
            scopes: Scopes::default(),
            conformances: Conformances::default(),
            stored_fields: Map::default(),
            library_instances: Map::default(),
            library_signatures: Map::default(),
            pending_differentials: Vec::new(),
            no_constraints: Rc::default(),
            needs: Default::default(),
            link: None,
            view: Viewpoint::new(DeclId::ROOT),
            unchecked_arguments: Vec::new(),
            linked_assertions: Vec::new(),
            depth: 0,
            nesting: 0,
        };
        program.add_module("core");
        program
    }

    /// Whether it serves an editor, which has only the modules checked that it shows.
    pub(crate) fn has_index(&self) -> bool {
        cfg_select! {
            feature = "editor" => self.index.is_some(),
            _ => false,
        }
    }

    /// Runs `query` as if inside `decl`, apart from whatever is being checked now.
    pub(crate) fn within<T>(&mut self, decl: DeclId, query: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.enter_decl(decl);
        let result = query(self);
        self.leave_decl(outer);
        result
    }

    /// Apart from `within`, so that it is compiled once.
    fn enter_decl(&mut self, decl: DeclId) -> Surroundings {
        self.nesting += 1;
        let view = std::mem::replace(&mut self.view, Viewpoint::new(decl));
        // What is remembered about a declaration must not depend on what happens to be linked.
        (view, self.link.take(), std::mem::take(&mut self.conformances.open))
    }

    fn leave_decl(&mut self, outer: Surroundings) {
        self.nesting -= 1;
        (self.view, self.link, self.conformances.open) = outer;
    }

    /// Whether nothing more may be opened, in which case that is reported at `span`.
    #[inline(always)]
    pub(crate) fn is_too_deep(&mut self, span: Span) -> bool {
        if self.nesting < limits::CHECKING_DEPTH {
            return false;
        }
        self.report_depth(span);
        true
    }

    fn report_depth(&mut self, span: Span) {
        let message = format!(
            "with the declarations that lead to it, this is nested deeper than the limit of {}",
            limits::CHECKING_DEPTH
        );
        // What was cut short is remembered as erroneous, so the error must stand even if this is only an attempt.
        self.diagnostics.error(crate::codes::LIMIT_EXCEEDED, span, message);
    }

    /// Runs `attempt`, and gives its result only if it reported no error. Nothing that it reported is kept.
    pub(crate) fn quietly<T>(&mut self, attempt: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let outer = self.view.quiet_errors.replace(0);
        let result = attempt(self);
        let errors = std::mem::replace(&mut self.view.quiet_errors, outer);
        (errors == Some(0)).then_some(result)
    }

    pub(crate) fn report(&mut self, mut diagnostic: slang_base::Diagnostic) {
        let is_error = diagnostic.severity == slang_base::Severity::Error;
        if let Some(count) = &mut self.view.quiet_errors {
            *count += u32::from(is_error);
        } else if !self.decls[self.view.decl].is_library() {
            let decl = &self.decls[self.view.decl];
            if let Some(body) = decl.function_syntax().and_then(|func| func.body.as_ref()) {
                self.sources.trail.note_macros(&mut diagnostic, decl.span.to(body.whole()));
            } else {
                self.sources.trail.note_macros(&mut diagnostic, Span { lo: 0, hi: u32::MAX });
            }
            self.diagnostics.push(diagnostic);
        } else if is_error {
            let place = self.qualified_name(self.view.decl);
            self.diagnostics.push(diagnostic.with_note(Span::NONE, format!("in the library's `{place}`")));
        }
    }

    pub(crate) fn error(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.report(slang_base::Diagnostic::error(code, span, message));
    }

    pub(crate) fn warning(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.report(slang_base::Diagnostic::warning(code, span, message));
    }

    /// The declaration's name, after those of the types and namespaces around it.
    pub fn qualified_name(&self, decl: DeclId) -> String {
        let name = self.decls[decl].name;
        match self.decls[decl].parent {
            Some(parent) if self.decls[parent].parent.is_some() => format!("{}.{name}", self.qualified_name(parent)),
            _ => name.to_string(),
        }
    }

    /// A declaration's own parameters as its arguments, as it appears from inside.
    pub fn identity_args(&mut self, decl: DeclId) -> Vec<Ty> {
        let params = self.decls[decl].params.clone();
        params.iter().mapped(|&param| self.types.intern(crate::TyKind::Param(param)))
    }

    pub(crate) fn identity_list(&mut self, decl: DeclId) -> List {
        if self.decls[decl].params.is_empty() {
            return List::EMPTY;
        }
        let args = self.identity_args(decl);
        self.types.list(&args)
    }
}
