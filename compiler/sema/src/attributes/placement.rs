//! Whether attributes stand where they may, and beside what they may.

use super::AttributeKind;
use super::sites::{self, Sites};
use crate::lints;
use crate::{DeclId, DeclKind, Program, Ty, codes};
use slang_base::Symbol;
use slang_base::lists::*;
use slang_syntax::ast::{self, ModifierKind};

impl Program {
    /// The built-in attribute that has this name, whether or not the user's code hides it.
    pub(crate) fn attribute_kind(&mut self, name: Symbol) -> Option<AttributeKind> {
        // Unoptimised, going through the table costs far more than a look-up.
        *self.scopes.attribute_kinds.entry(name).or_insert_with(|| AttributeKind::named(name.as_str()))
    }

    /// Those of the attributes that are built in, each with its position.
    pub(crate) fn marks_among(&mut self, attributes: &[ast::Attribute]) -> Vec<(AttributeKind, usize)> {
        let mut marks = Vec::new();
        for (position, written) in attributes.iter().enumerate() {
            if let Some(kind) = self.attribute_kind(written.name.symbol) {
                marks.push((kind, position));
            }
        }
        marks
    }

    pub(crate) fn check_statement_attributes(&mut self, statement: &ast::Stmt) {
        self.check_attribute_forms(&statement.attributes, sites::site_of_statement(statement));
    }

    pub(crate) fn check_attribute_forms(&mut self, attributes: &[ast::Attribute], site: Sites) {
        let mut earlier = Vec::new();
        for written in attributes {
            let name = written.name.symbol;
            let (allowed, kind) = match (self.attribute_definition(name), self.attribute_kind(name)) {
                (Some(definition), _) => (self.usage_of(definition), None),
                (None, Some(kind)) => (kind.sites(), Some(kind)),
                // slangc's own library has many more, which code that imitates it may carry.
                (None, None) if name.as_str().starts_with("__") => continue,
                (None, None) => {
                    let message = format!("`[{name}]` is unknown, and has no effect");
                    let nearest = slang_base::closest_name(name.as_str(), AttributeKind::SPELLINGS.iter().copied());
                    let help = nearest
                        .and_then(AttributeKind::named)
                        .map(|kind| format!("did you mean `[{}]`?", AttributeKind::as_written(kind.name())));
                    let warning = slang_base::Diagnostic::warning(codes::UNKNOWN_ATTRIBUTE, written.span, message);
                    self.report(slang_base::Diagnostic { help, ..warning });
                    continue;
                }
            };
            if allowed & site == 0 {
                let message = format!("`[{name}]` belongs on {}", sites::describe(allowed));
                self.error(codes::MISPLACED_ATTRIBUTE, written.span, message);
            } else if kind.is_some_and(|kind| !kind.argument_counts().contains(&written.args.len())) {
                let message = format!("`[{name}]` does not take {} arguments", written.args.len());
                self.error(codes::ATTRIBUTE_ARGUMENT_COUNT, written.span, message);
            } else if kind.is_some_and(|kind| earlier.iter().any(|&other| excludes(kind, other))) {
                self.report_clash(written);
            }
            earlier.push_all(kind);
        }
    }

    fn check_removal_year(&mut self, written: &ast::Attribute) {
        let Some(year) = written.args.first() else { return };
        let value = self.checker().check_expr(year);
        let value = self.fold_integer(&value).and_then(|value| self.types.as_int(value));
        if value.is_some_and(|year| !(-1..=9999).contains(&year)) {
            self.error(codes::INVALID_ATTRIBUTE, year.span, "expected the year of a version of the language");
        }
    }

    fn report_clash(&mut self, written: &ast::Attribute) {
        let message = format!("`[{}]` repeats or contradicts something else on this declaration", written.name.symbol);
        self.error(codes::DUPLICATE_MODIFIER, written.span, message);
    }

    pub(crate) fn check_attributes(&mut self, id: DeclId) {
        let syntax = self.decls[id].syntax.clone();
        if syntax.attributes.is_empty() || self.decls[id].kind == DeclKind::EnumCase {
            return;
        }
        self.check_attribute_forms(&syntax.attributes, self.site_of(id));
        for (kind, position) in self.decls[id].marks.clone() {
            let written = &syntax.attributes[position];
            match kind {
                AttributeKind::UnscopedEnum if syntax.has(ModifierKind::EnumClass) => self.report_clash(written),
                AttributeKind::PushConstant if self.decls[id].is_specialization_constant() => {
                    self.report_clash(written);
                }
                AttributeKind::Require => {
                    self.needs.requiring.insert(self.decls[id].module);
                    lints::check_capabilities(self, &written.args, written.span);
                }
                AttributeKind::AttributeUsage => _ = self.usage_of(id),
                AttributeKind::RemovedSince => self.check_removal_year(written),
                AttributeKind::NoDiscard if self.decls[id].is_callable() && self.signature(id).result == Ty::VOID => {
                    self.error(codes::MISPLACED_ATTRIBUTE, syntax.span, "`[NoDiscard]` needs a result to be used");
                }
                _ => {}
            }
        }
        self.attributes(id, &syntax);
    }
}

fn excludes(a: AttributeKind, b: AttributeKind) -> bool {
    use AttributeKind::*;
    match (a, b) {
        (DerivativeGroupQuad, DerivativeGroupLinear) | (DerivativeGroupLinear, DerivativeGroupQuad) => true,
        (PushConstant, ShaderRecord) | (ShaderRecord, PushConstant) => true,
        _ => a == b && a.is_single(),
    }
}
