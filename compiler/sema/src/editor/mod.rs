//! What an editor asks of a program: what each name means, what may stand at the cursor, and how to show either.
//!
//! With an [`Index`], loading a module only declares it. The editor then has the modules that it shows checked, and the
//! rest cost no more than is asked of them.

mod describe;
mod offers;
mod relations;

pub use describe::Call;
pub use offers::Offer;
pub use relations::library_files;

use crate::names::Candidate;
use crate::{DeclId, ModuleId, Parameter, Program, Signature, Ty};
use slang_base::lists::*;
use slang_base::{Map, Span, Symbol};
use slang_syntax::ast;
use std::rc::Rc;

/// An editor puts this name in the text where it wants to know what may stand.
pub const CURSOR: &str = "__cursor__";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Decl(DeclId),
    /// A local variable or a parameter, with the place of its declaration.
    Local(Span),
    /// `float3` or `This`, which nothing declares.
    BuiltinType,
    /// A swizzle, or `this`.
    BuiltinValue,
}

/// A name in the source, whether it declares or refers.
#[derive(Clone)]
pub struct Mention {
    pub meaning: Meaning,
    /// That of the value here, or the type that is named.
    pub ty: Option<Ty>,
    /// For a function that is called: with the generic arguments put in.
    pub signature: Option<Rc<Signature>>,
}

#[derive(Clone)]
pub struct LocalInfo {
    pub ty: Ty,
    pub is_mutable: bool,
    pub parameter: Option<Parameter>,
}

#[derive(Default)]
pub struct Index {
    pub mentions: Map<Span, Mention>,
    /// By the place of the declaration.
    pub locals: Map<Span, LocalInfo>,
    /// By the `(` of each call of one.
    pub constructors: Map<Span, DeclId>,
    /// What may stand at [`CURSOR`]. `None` if the checker has not met it.
    pub offers: Option<Vec<Offer>>,
    /// All that the name of a function may mean.
    overloads: Map<Span, Vec<Candidate>>,
    checked: Vec<ModuleId>,
    /// How many declarations have been given their mention.
    listed: usize,
}

impl Program {
    /// Checks a module that was loaded with an index, and adds all its names to that.
    pub fn check_for_editor(&mut self, module: ModuleId) {
        let Some(index) = self.index.as_mut().filter(|index| !index.checked.contains(&module)) else { return };
        index.checked.push(module);
        let first = index.listed;
        self.link = None;
        self.check_loaded(module);
        for id in (first..self.decls.len()).map(DeclId::new) {
            let decl = &self.decls[id];
            // A parameter's default and a local constant are declarations too, at the place of the local.
            if self.index.as_ref().is_some_and(|index| !index.mentions.contains_key(&decl.span)) {
                self.note_use(id, decl.span);
            }
        }
        // Linking would check these, and so does a conformance that has no error.
        for id in self.module_members(module) {
            if let ast::DeclKind::Struct(ast::Aggregate { alias: Some(alias), .. }) =
                &self.decls[id].syntax.clone().kind
            {
                self.within(id, |db| db.quietly(|db| db.checker().check_type(alias)));
            }
        }
        let is_own = |&id: &DeclId| self.decls[id].module == module && self.decls[id].is_callable();
        for id in self.decls.handles().filtered(is_own) {
            for param in self.signature(id).explicit_params() {
                let Some(span) = param.syntax.as_ref().map(|syntax| syntax.span) else { continue };
                let is_mutable = self.index.as_ref().and_then(|it| it.locals.get(&span)).is_none_or(|it| it.is_mutable);
                self.note_local(
                    span,
                    param.name,
                    LocalInfo { ty: param.ty, is_mutable, parameter: Some(param.clone()) },
                );
            }
        }
        let listed = self.decls.len();
        self.index.iter_mut().for_each(|index| index.listed = listed);
    }

    /// The index, if `span` holds `name`. What the compiler writes itself has the spans of other things.
    fn index_for(&mut self, span: Span, name: &str) -> Option<&mut Index> {
        let index = self.index.as_deref_mut()?;
        (!span.is_none() && self.sources.snippet(span) == name).then_some(index)
    }

    pub(crate) fn note_use(&mut self, decl: DeclId, span: Span) {
        if let Some(index) = self.index_for(span, self.decls[decl].spoken_name()) {
            index.mentions.insert(span, Mention { meaning: Meaning::Decl(decl), ty: None, signature: None });
        }
    }

    pub(crate) fn note_call(&mut self, decl: DeclId, span: Span, signature: &Rc<Signature>) {
        if let Some(index) = self.index.as_mut().filter(|_| self.decls[decl].kind == crate::DeclKind::Constructor) {
            index.constructors.insert(span, decl);
        }
        if let Some(index) = self.index_for(span, self.decls[decl].spoken_name()) {
            let signature = Some(signature.clone());
            index.mentions.insert(span, Mention { meaning: Meaning::Decl(decl), ty: None, signature });
        }
    }

    /// The first stands for them all, unless a call chooses another.
    pub(crate) fn note_overloads(&mut self, span: Span, candidates: &[Candidate]) {
        let Some(first) = candidates.first() else { return };
        self.note_use(first.decl, span);
        if let Some(index) = self.index_for(span, self.decls[first.decl].spoken_name()) {
            index.overloads.insert(span, candidates.to_vec());
        }
    }

    /// `meaning` counts only if no declaration has been noted there.
    pub(crate) fn note_type(&mut self, span: Span, meaning: Meaning, ty: Option<Ty>) {
        if let Some(index) = self.index.as_mut().filter(|_| !span.is_none()) {
            index.mentions.entry(span).or_insert(Mention { meaning, ty, signature: None }).ty = ty;
        }
    }

    pub(crate) fn note_local(&mut self, span: Span, name: Symbol, info: LocalInfo) {
        if let Some(index) = self.index_for(span, name.as_str()) {
            index.mentions.insert(span, Mention { meaning: Meaning::Local(span), ty: Some(info.ty), signature: None });
            index.locals.insert(span, info);
        }
    }
}
