//! Names the module's variables, and prints the parts of their declarations that targets share.

use super::intrinsics::builtins_read;
use super::tree::Declaration;
use super::{Expr, Printer, Statement};
use slang_base::lists::*;
use slang_ir::{FuncId, GlobalId, Initializer, Scalar};

/// How a global is written where it is used.
#[derive(Clone)]
pub struct GlobalName {
    /// The variable that was declared for it; empty if it is a part of another, or built in.
    pub variable: String,
    pub place: Expr,
    /// The member that follows the first index, where the target has an array of structs and we an array for each.
    pub member: Option<String>,
    /// The element that the target gives it, where that is not the IR's.
    pub scalar: Option<Scalar>,
}

impl GlobalName {
    /// One that has no variable of its own.
    pub fn at(place: Expr) -> GlobalName {
        GlobalName { variable: String::new(), place, member: None, scalar: None }
    }

    /// What stands for an element of the global, given that element of `place`.
    pub fn member_of(&self, element: Expr) -> Expr {
        match &self.member {
            Some(member) => element.member(member),
            None => element,
        }
    }
}

impl Printer<'_> {
    /// Gives a global its own name, and returns that.
    pub fn name_global(&mut self, id: GlobalId) -> String {
        let global = &self.module.globals[id];
        self.blame(global.span);
        let name = self.module_name(global.name.as_str());
        self.keep_in_variable(id, &name, Expr::atom(&name));
        name
    }

    /// Says that a global is written as `place`, which leads from a variable that is declared for it.
    pub fn keep_in_variable(&mut self, id: GlobalId, variable: &str, place: Expr) {
        self.globals.insert(id, GlobalName { variable: variable.to_owned(), ..GlobalName::at(place) });
    }

    pub fn spell_global(&mut self, id: GlobalId, place: Expr) {
        self.globals.insert(id, GlobalName::at(place));
    }

    pub fn variable_of(&self, id: GlobalId) -> String {
        self.globals[&id].variable.clone()
    }

    pub fn globals_to_declare(&self) -> Vec<GlobalId> {
        self.globals_for(&self.order)
    }

    /// The globals that these functions use, and any parameters that must be kept regardless.
    pub fn globals_for(&self, functions: &[FuncId]) -> Vec<GlobalId> {
        let mut globals = self.module.globals_used_by(functions);
        if self.options.preserve_parameters {
            let is_alone = self.module.entry_points.len() == 1;
            let is_kept = |&id: &GlobalId| {
                self.module.globals[id].parameter.as_ref().is_some_and(|it| it.owner.is_none() || is_alone)
            };
            globals.push_all(self.module.globals.handles().filter(is_kept));
            slang_base::sort_by_key(&mut globals, |id| id.index());
            globals.dedup();
        }
        globals
    }

    /// Emits a global's declaration, with its initial value if it has one.
    pub fn declare_global(&mut self, id: GlobalId, declarator: String) {
        let value = match self.module.globals[id].initializer {
            Initializer::Constant(value) => Some(self.initializer(value)),
            Initializer::None | Initializer::Function(_) => None,
        };
        let name = self.globals[&id].place.clone();
        self.emit(Statement::Declare(Declaration { declarator, name, value }));
    }

    /// Declares a global in the struct that holds a shader's state.
    pub fn declare_member(&mut self, id: GlobalId) {
        let name = self.name_global(id);
        let declarator = self.declarator(self.module.global_type(id), &name);
        self.declare_global(id, declarator);
    }

    /// As [`Self::declare_member`], for one that invocations share. `qualifier` is empty, or ends with a space.
    pub fn declare_pointer_member(&mut self, id: GlobalId, qualifier: &str) {
        let name = self.name_global(id);
        let type_name = self.type_name(self.module.global_type(id));
        self.keep_in_variable(id, &name, Expr::atom(&name).dereference());
        self.line(format!("{qualifier}{type_name}* {name};"));
    }

    /// Gives each built-in input that the library reads a variable, which every function can see.
    ///
    /// `wanted` gives the name to try for one, from its name in the library's spelling.
    pub fn declare_builtins(&mut self, qualifier: &str, wanted: fn(&str) -> &str) {
        for entry in &self.module.entry_points {
            for (builtin, ty) in builtins_read(self.module, entry.function) {
                if !self.builtins.contains_key(builtin) {
                    let name = self.module_name(wanted(builtin));
                    let declarator = self.declarator(ty, &name);
                    self.line(format!("{qualifier}{declarator};"));
                    self.builtins.insert(builtin, name);
                }
            }
        }
    }

    /// The variable that [`Self::declare_builtins`] declared.
    pub fn builtin_variable(&self, builtin: &'static str) -> Expr {
        Expr::atom(&self.builtins[builtin])
    }
}
