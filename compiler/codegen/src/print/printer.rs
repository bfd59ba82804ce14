//! The state that all text back ends print with: the tree so far, the names taken, and the place to blame.

use super::constants::ConstantSize;
use super::functions::Frame;
use super::globals::GlobalName;
use super::intrinsics::functions_called;
use super::names::Scope;
use super::structs::StructNames;
use super::tree::{Block, Renderer};
use super::{Dialect, Expr, Statement, Syntax};
use crate::passes::Context;
use crate::passes::memory::storage::Storage;
use crate::{Options, codes};
use slang_base::lists::*;
use slang_base::{Diagnostics, FileId, Map, Span, WeslPath};
use slang_ir::analysis::Effects;
use slang_ir::{ConstId, FuncId, GlobalId, Module, Scalar, Type, TypeKind};

/// What a helper is made for, where a module may need several of one kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    Module,
    Type(TypeKind),
    Constant(ConstId),
    Function(FuncId),
    File(FileId),
    /// A buffer, seen as an array of these.
    View(GlobalId, Scalar),
}

pub struct Printer<'a> {
    pub module: &'a Module,
    pub options: &'a Options<'a>,
    pub storage: &'a Storage,
    pub syntax: &'static Syntax,
    pub dialect: &'a dyn Dialect,
    /// The reachable functions, each after those that it calls.
    pub order: Vec<FuncId>,
    pub(super) effects: Effects,

    diagnostics: &'a mut Diagnostics,
    /// The place to blame for what the target cannot do.
    pub span: Span,
    /// That of the last operation in the statement being put together.
    pub(super) statement_span: Span,
    line_spans: &'a mut Vec<Span>,

    /// The extensions or headers that the file must ask for, in order of need.
    pub extensions: Vec<&'static str>,
    /// The paths of the declarations that the file takes from others, each with its name here.
    pub imports: Vec<(WeslPath, String)>,
    /// Fixed pieces of code, which come before all that is generated.
    preludes: Vec<&'static str>,
    /// Types, constants and helper functions, each after those that it needs.
    declarations: Block,
    /// The innermost block that is still being filled.
    pub(super) block: Block,
    pub(super) frame: Option<Frame<'a>>,

    pub module_scope: Scope,
    pub local_scope: Scope,
    pub globals: Map<GlobalId, GlobalName>,
    pub functions: Map<FuncId, String>,
    /// The variables that hold the built-in inputs which intrinsics read, by the names in their spellings.
    pub builtins: Map<&'static str, String>,
    pub(super) structs: StructNames,
    /// The constants that have been declared.
    pub(super) constants: Map<ConstId, Expr>,
    pub(super) constant_sizes: Map<ConstId, ConstantSize>,
    helpers: Map<(&'static str, Subject), String>,
}

impl<'a> Printer<'a> {
    pub fn new(cx: &'a mut Context, syntax: &'static Syntax, dialect: &'a dyn Dialect) -> Printer<'a> {
        let module = &cx.module;
        let order = module.reachable();
        let mut module_scope = Scope::default();
        for name in functions_called(module, &order) {
            module_scope.reserve(name);
        }
        Printer {
            module,
            options: cx.options,
            storage: &cx.storage,
            syntax,
            dialect,
            effects: Effects::default(),
            order,
            diagnostics: cx.diagnostics,
            span: Span::NONE,
            statement_span: Span::NONE,
            line_spans: &mut cx.line_spans,
            extensions: Vec::new(),
            imports: Vec::new(),
            preludes: Vec::new(),
            declarations: Block::new(),
            block: Block::new(),
            frame: None,
            module_scope,
            local_scope: Scope::default(),
            globals: Map::default(),
            functions: Map::default(),
            builtins: Map::default(),
            structs: StructNames::default(),
            constants: Map::default(),
            constant_sizes: Map::default(),
            helpers: Map::default(),
        }
    }

    /// The whole text. `header` is its first lines.
    pub fn finish(mut self, header: &str) -> String {
        let mut renderer = Renderer::new(self.syntax.nesting_limit, self.options.locate_lines);
        if !header.is_empty() {
            renderer.verbatim(header);
            renderer.verbatim("\n");
        }
        self.preludes.iter().for_each(|prelude| renderer.verbatim(prelude));
        for declaration in &self.declarations {
            renderer.statement(declaration);
            renderer.verbatim("\n");
        }
        renderer.block(&self.block);
        if let Some(span) = renderer.too_deep {
            self.blame(span);
            self.lacks(&format!("room for blocks nested more than {} deep", self.syntax.nesting_limit));
        }
        *self.line_spans = renderer.line_spans.unwrap_or_default();
        renderer.text
    }
}

/// Building the tree.
impl Printer<'_> {
    /// The place that the statement being put together comes from. The next one starts afresh.
    pub(super) fn take_span(&mut self) -> Span {
        std::mem::replace(&mut self.statement_span, Span::NONE).or(self.span)
    }

    pub fn emit(&mut self, statement: Statement) {
        let span = self.take_span();
        self.block.push(statement.at(span));
    }

    pub fn evaluate(&mut self, expr: Expr) {
        self.emit(Statement::Evaluate(expr));
    }

    /// Emits a declaration or a directive that is spelled whole.
    pub fn line(&mut self, text: impl Into<String>) {
        self.emit(Statement::Line(text.into()));
    }

    pub fn gap(&mut self) {
        self.emit(Statement::Gap);
    }

    /// Collects what `fill` emits into a block of its own, and gives its result too.
    pub fn nested_with<T>(&mut self, fill: impl FnOnce(&mut Self) -> T) -> (Block, T) {
        let outer = std::mem::take(&mut self.block);
        let result = fill(self);
        (std::mem::replace(&mut self.block, outer), result)
    }

    pub fn nested(&mut self, fill: impl FnOnce(&mut Self)) -> Block {
        self.nested_with(fill).0
    }

    /// Emits `header {`, what `fill` emits, and `footer`.
    pub fn scope(&mut self, header: String, footer: &str, fill: impl FnOnce(&mut Self)) {
        let span = self.take_span();
        let body = self.nested(fill);
        self.block.push(Statement::Scope { header, body, footer: footer.to_owned() }.at(span));
    }

    /// Adds to the declarations at the top of the module.
    pub fn declare_above(&mut self, statement: Statement, span: Span) {
        self.declarations.push(statement.at(span));
    }

    /// Asks for an extension or a header.
    pub fn require(&mut self, extension: &'static str) {
        if !self.extensions.contains(&extension) {
            self.extensions.push(extension);
        }
    }

    /// The name here of the declaration at `path` in another file.
    pub fn import(&mut self, path: WeslPath) -> String {
        if let Some((_, name)) = self.imports.iter().find(|known| known.0 == path) {
            return name.clone();
        }
        let name = self.module_name(path.item.as_str());
        self.imports.push((path, name.clone()));
        name
    }

    /// Has the file start with a fixed piece of code.
    pub fn include(&mut self, prelude: &'static str) {
        if !self.preludes.iter().any(|&known| std::ptr::eq(known, prelude)) {
            self.preludes.push(prelude);
        }
    }

    /// The name of a declaration that is made on first need. `define` gets that name, which is like `kind`.
    pub fn helper(
        &mut self,
        kind: &'static str,
        subject: Subject,
        define: impl FnOnce(&mut Self, &str) -> String,
    ) -> String {
        self.helper_named(kind, subject, kind, define)
    }

    /// As [`Self::helper`], with a name like `wanted`.
    pub fn helper_named(
        &mut self,
        kind: &'static str,
        subject: Subject,
        wanted: &str,
        define: impl FnOnce(&mut Self, &str) -> String,
    ) -> String {
        let (name, is_new) = self.name_helper(kind, subject, wanted);
        if is_new {
            let text = define(self, &name);
            self.declare_above(Statement::Line(text), Span::NONE);
        }
        name
    }

    /// Its name, and whether it has yet to be defined.
    fn name_helper(&mut self, kind: &'static str, subject: Subject, wanted: &str) -> (String, bool) {
        if let Some(name) = self.helpers.get(&(kind, subject)) {
            return (name.clone(), false);
        }
        let name = self.module_name(wanted);
        self.helpers.insert((kind, subject), name.clone());
        (name, true)
    }

    pub fn subject_of(&self, ty: Type) -> Subject {
        Subject::Type(self.module.types.kind(ty))
    }

    pub fn module_name(&mut self, wanted: &str) -> String {
        self.module_scope.claim(wanted, self.syntax.reserved, &self.local_scope)
    }

    pub fn local_name(&mut self, wanted: &str) -> String {
        self.local_scope.claim(wanted, self.syntax.reserved, &self.module_scope)
    }
}

/// Reporting. After an error the tree is still finished, with a stand-in, so that further errors are found too.
impl Printer<'_> {
    pub fn blame(&mut self, span: Span) {
        self.span = span.or(self.span);
    }

    /// Reports, once, that the target has no `what`.
    pub fn lacks(&mut self, what: &str) -> Expr {
        Expr::atom(self.lacks_word(what))
    }

    /// As [`Self::lacks`], in place of a type or an attribute.
    pub fn lacks_word(&mut self, what: &str) -> String {
        if let Some(message) = self.unreported_lack(what) {
            self.diagnostics.error(codes::UNSUPPORTED, self.span, message);
        }
        "unsupported".to_owned()
    }

    /// Warns, once, that the target has no `what`, which the code can do without.
    pub fn ignores(&mut self, what: &str) {
        if let Some(message) = self.unreported_lack(what) {
            self.diagnostics.warning(codes::IGNORED_BY_TARGET, self.span, message);
        }
    }

    fn unreported_lack(&self, what: &str) -> Option<String> {
        let message = format!("{} has no {what}", self.syntax.name);
        self.diagnostics.iter().all(|earlier| earlier.message != message).then_some(message)
    }
}
