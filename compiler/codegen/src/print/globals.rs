//! Names the module's variables, and prints the parts of their declarations that targets share.

use super::printer::{GlobalName, Printer};
use super::spelling::builtins_read;
use super::syntax::Expr;
use slang_ir::{FuncId, GlobalId, Initializer};

impl Printer<'_> {
    /// Gives a global its own name, and returns that.
    pub fn name_global(&mut self, id: GlobalId) -> String {
        let global = &self.module.globals[id];
        self.blame(global.span);
        let name = self.module_name(global.name.as_str());
        self.spell_global(id, Expr::atom(&name));
        name
    }

    pub fn spell_global(&mut self, id: GlobalId, place: Expr) {
        self.globals.insert(id, GlobalName { place, member: None, scalar: None });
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
            globals.extend(self.module.globals.handles().filter(is_kept));
            slang_base::sort_by_key(&mut globals, |id| id.index());
            globals.dedup();
        }
        globals
    }

    /// Declares a global in the struct that holds a shader's state; with a `space`, as a pointer into that.
    pub fn declare_member(&mut self, id: GlobalId, space: Option<&str>) {
        let name = self.name_global(id);
        let type_name = self.type_name(self.module.global_type(id));
        let line = match space {
            Some(space) => {
                self.spell_global(id, Expr::atom(&name).dereference());
                format!("{space} {type_name}* {name};")
            }
            None => format!("{type_name} {name}{};", self.global_initializer(id)),
        };
        self.line(line.trim_start());
    }

    pub fn member_name(&self, id: GlobalId) -> String {
        self.globals[&id].place.text.trim_start_matches('*').to_owned()
    }

    /// ` = value` for a global that has one.
    pub fn global_initializer(&mut self, id: GlobalId) -> String {
        match self.module.globals[id].initializer {
            Initializer::Constant(value) => format!(" = {}", self.initializer(value)),
            _ => String::new(),
        }
    }

    /// Gives each built-in input that the library reads a variable, which every function can see.
    pub fn declare_builtins(&mut self, keyword: &str) {
        for entry in &self.module.entry_points {
            for (builtin, ty) in builtins_read(self.module, entry.function) {
                if !self.builtins.contains_key(builtin) {
                    let name = self.module_name(builtin.trim_start_matches("SV_"));
                    let line = format!("{keyword} {};", self.declare(ty, &name));
                    self.line(&line);
                    self.builtins.insert(builtin, name);
                }
            }
        }
    }
}
