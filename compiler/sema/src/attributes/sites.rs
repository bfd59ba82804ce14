//! The kinds of place where a modifier or an attribute can be written, as sets.

use crate::{DeclId, DeclKind, Program};
use slang_base::lists::*;
use slang_syntax::ast;

pub(crate) type Sites = u32;

pub(crate) const STRUCT: Sites = 1 << 0;
pub(crate) const INTERFACE: Sites = 1 << 1;
pub(crate) const ENUM: Sites = 1 << 2;
pub(crate) const FUNCTION: Sites = 1 << 3;
pub(crate) const METHOD: Sites = 1 << 4;
pub(crate) const CONSTRUCTOR: Sites = 1 << 5;
pub(crate) const ACCESSOR: Sites = 1 << 6;
/// A property or a subscript.
pub(crate) const STORAGE: Sites = 1 << 7;
/// A global, or a `static` member or local.
pub(crate) const GLOBAL: Sites = 1 << 8;
pub(crate) const FIELD: Sites = 1 << 9;
pub(crate) const PARAMETER: Sites = 1 << 10;
pub(crate) const LOCAL: Sites = 1 << 11;
const OTHER_DECLARATION: Sites = 1 << 12;
pub(crate) const LOOP: Sites = 1 << 13;
pub(crate) const IF: Sites = 1 << 14;
pub(crate) const SWITCH: Sites = 1 << 15;
const OTHER_STATEMENT: Sites = 1 << 16;

pub(crate) const TYPE: Sites = STRUCT | INTERFACE | ENUM;
pub(crate) const CODE: Sites = FUNCTION | METHOD | CONSTRUCTOR | ACCESSOR;
pub(crate) const VARIABLE: Sites = GLOBAL | FIELD | PARAMETER | LOCAL;
pub(crate) const DECLARATION: Sites = LOOP - 1;

impl Program {
    pub(crate) fn site_of(&self, id: DeclId) -> Sites {
        let decl = &self.decls[id];
        match decl.kind {
            DeclKind::Struct => STRUCT,
            DeclKind::Interface => INTERFACE,
            DeclKind::Enum => ENUM,
            DeclKind::Function if self.enclosing_type(id) == decl.parent => METHOD,
            DeclKind::Function => FUNCTION,
            DeclKind::Constructor => CONSTRUCTOR,
            DeclKind::Accessor(_) => ACCESSOR,
            DeclKind::Property | DeclKind::Subscript => STORAGE,
            DeclKind::Variable => GLOBAL,
            DeclKind::Field => FIELD,
            _ => OTHER_DECLARATION,
        }
    }
}

pub(super) fn site_of_statement(statement: &ast::Stmt) -> Sites {
    use ast::StmtKind::*;
    match &statement.kind {
        For { .. } | While { .. } | DoWhile { .. } | CompileTimeFor { .. } => LOOP,
        If { .. } | IfLet { .. } => IF,
        Switch { .. } => SWITCH,
        Labeled(_, inner) => site_of_statement(inner),
        _ => OTHER_STATEMENT,
    }
}

/// The most telling of the sites, for a message.
pub(super) fn describe(sites: Sites) -> &'static str {
    const NAMES: [(Sites, &str); 12] = [
        (FUNCTION, "a function"),
        (METHOD, "a method"),
        (ACCESSOR, "an accessor"),
        (GLOBAL, "a variable"),
        (FIELD, "a field"),
        (PARAMETER, "a parameter"),
        (STRUCT, "a struct"),
        (INTERFACE, "an interface"),
        (ENUM, "an enum"),
        (LOOP, "a loop"),
        (IF, "an `if`"),
        (SWITCH, "a `switch`"),
    ];
    NAMES.iter().find(|entry| sites & entry.0 != 0).map_or("a declaration", |entry| entry.1)
}
