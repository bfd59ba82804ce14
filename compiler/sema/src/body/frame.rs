//! The state of checking one body: its locals, and the statements around the current one.

use super::BodyChecker;
use crate::{DeclId, Expr, ExprKind, LabelId, Local, LocalId, Ty, codes};
use slang_base::lists::*;
use slang_base::{Arena, Diagnostic, Map, Set, Span, Symbol};

#[derive(Clone, Copy)]
pub(super) enum Binding {
    Local(LocalId),
    /// A type or static variable declared in a function.
    Decl(DeclId),
}

struct Entry {
    name: Symbol,
    binding: Binding,
    hides: Option<usize>,
}

/// A statement that `break` can leave.
pub(super) struct Breakable {
    pub label: LabelId,
    pub name: Option<Symbol>,
    pub is_loop: bool,
}

/// What a lambda takes from the function around it.
pub(super) struct Closure {
    pub outer: Frame,
    pub ty: Ty,
    pub captures: Vec<(Symbol, Expr)>,
}

/// A function has one, and each lambda within it another.
#[derive(Default)]
pub(super) struct Frame {
    pub locals: Arena<LocalId, Local>,

    pub throws: Option<Ty>,
    /// Whether the next call is the operand of `try`.
    pub is_trying: bool,
    /// `None` until a lambda's first `return`.
    pub result: Option<Ty>,

    pub breakables: Vec<Breakable>,
    pub label_count: usize,
    /// The error type of each enclosing `catch`; `None` catches any.
    pub catches: Vec<Option<Ty>>,
    pub in_defer: bool,
    /// The packs that `each` has named, within an `expand`.
    pub packs: Option<Vec<Ty>>,
    pub closure: Option<Box<Closure>>,
    /// The initialiser lists that were tried as a type, and did not fit it.
    pub unfit_lists: Vec<(std::rc::Rc<[Expr]>, Ty)>,
    /// Each operator, with the type of a first operand that none of the user's overloads of it takes.
    pub builtin_operators: Set<(&'static str, Ty)>,
    entries: Vec<Entry>,
    innermost: Map<Symbol, usize>,
    scope_start: usize,
}

impl Frame {
    pub fn names(&self) -> impl Iterator<Item = Symbol> {
        self.entries.iter().map(|entry| entry.name)
    }

    pub(super) fn rebind(&mut self, name: Symbol, binding: Binding) {
        self.entries[self.innermost[&name]].binding = binding;
    }

    fn binding(&self, name: Symbol) -> Option<Binding> {
        if self.entries.is_empty() { None } else { self.innermost.get(&name).map(|&at| self.entries[at].binding) }
    }

    /// Where the local of this name is declared, here or in a function around this lambda.
    #[cfg(feature = "editor")]
    pub(super) fn declaration_of(&self, name: Symbol) -> Option<Span> {
        match self.binding(name) {
            Some(Binding::Local(id)) => Some(self.locals[id].span),
            Some(Binding::Decl(_)) => None,
            None => self.closure.as_ref()?.outer.declaration_of(name),
        }
    }

    /// The same for each local in scope, the innermost first.
    #[cfg(feature = "editor")]
    pub(super) fn declarations(&self) -> Vec<(Symbol, Span)> {
        let own =
            self.entries.iter().rev().map(|entry| (entry.name, self.declaration_of(entry.name).unwrap_or_default()));
        own.chain(self.closure.iter().flat_map(|closure| closure.outer.declarations())).collect()
    }

    pub(super) fn local_decl(&self, name: Symbol) -> Option<DeclId> {
        match self.binding(name) {
            Some(Binding::Decl(decl)) => Some(decl),
            Some(Binding::Local(_)) => None,
            None => self.closure.as_ref()?.outer.local_decl(name),
        }
    }

    /// A local's value, captured on the way if it belongs to a function around this lambda.
    pub(super) fn local_value(&mut self, name: Symbol, span: Span) -> Option<Expr> {
        match self.binding(name) {
            Some(Binding::Local(id)) => {
                let local = &mut self.locals[id];
                local.is_used = true;
                let kind = match local.constant {
                    _ if local.ty == Ty::NONE => ExprKind::Zero,
                    Some(constant) => ExprKind::Value(constant),
                    None => ExprKind::Local(id),
                };
                Some(Expr::new(kind, local.ty, span))
            }
            Some(Binding::Decl(_)) => None,
            None => {
                let value = self.closure.as_mut()?.outer.local_value(name, span)?;
                if let ExprKind::Value(_) | ExprKind::Zero = value.kind {
                    Some(value)
                } else {
                    self.capture(name, value)
                }
            }
        }
    }

    /// A value of the function around this lambda, as the lambda sees it.
    pub(super) fn capture(&mut self, name: Symbol, value: Expr) -> Option<Expr> {
        let (closure, ty, span) = (self.closure.as_mut()?, value.ty, value.span);
        let index = closure.captures.iter().position(|capture| capture.0 == name).unwrap_or_else(|| {
            closure.captures.push((name, value));
            closure.captures.len() - 1
        });
        Some(Expr::new(ExprKind::Local(LocalId::new(0)), closure.ty, span).field(index as u32, ty))
    }
}

impl BodyChecker<'_> {
    pub(crate) fn add_local(&mut self, name: Symbol, ty: Ty, span: Span, is_mutable: bool) -> LocalId {
        let local = Local {
            name,
            ty,
            span,
            is_mutable,
            is_written: false,
            is_used: false,
            no_diff: false,
            is_precise: false,
            follows_input: false,
            constant: None,
            opened_from: None,
            mesh_output_type: None,
        };
        self.frame.locals.push(local)
    }

    pub(crate) fn declare_local(&mut self, name: Symbol, ty: Ty, span: Span, is_mutable: bool) -> LocalId {
        let local = self.add_local(name, ty, span, is_mutable);
        self.bind_name(name, Binding::Local(local), span);
        #[cfg(feature = "editor")]
        if self.db.index.is_some() {
            self.note_local(local);
        }
        local
    }

    pub(super) fn bind_name(&mut self, name: Symbol, binding: Binding, span: Span) {
        let hides = self.frame.innermost.insert(name, self.frame.entries.len());
        if let Some(earlier) = hides.filter(|&at| at >= self.frame.scope_start && !name.as_str().is_empty()) {
            let first = match self.frame.entries[earlier].binding {
                Binding::Local(local) => self.frame.locals[local].span,
                Binding::Decl(decl) => self.db.decls[decl].span,
            };
            let error = Diagnostic::error(codes::REDECLARATION, span, format!("`{name}` is already declared"));
            self.db.report(error.with_note(first, "first declared here"));
        }
        self.frame.entries.push(Entry { name, binding, hides });
    }

    /// Names declared while `check` runs are forgotten after it.
    pub(super) fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer_start = std::mem::replace(&mut self.frame.scope_start, self.frame.entries.len());
        let result = check(self);
        while self.frame.entries.len() > self.frame.scope_start
            && let Some(entry) = self.frame.entries.pop()
        {
            match entry.hides {
                Some(hidden) => self.frame.innermost.insert(entry.name, hidden),
                None => self.frame.innermost.remove(&entry.name),
            };
        }
        self.frame.scope_start = outer_start;
        result
    }

    pub(super) fn this_value(&mut self, span: Span) -> Option<Expr> {
        self.frame.local_value(Symbol::new("this"), span)
    }
}
