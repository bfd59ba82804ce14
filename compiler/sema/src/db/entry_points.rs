//! Finds a program's entry points.

use crate::{AttributeKind, DeclId, DeclKind, ModuleId, Program, codes};
use slang_base::lists::*;
use slang_base::{Diagnostic, Span, Stage, Symbol, closest_name};
use slang_syntax::ast;

#[derive(Clone, Debug)]
pub struct EntryRequest {
    /// May carry generic arguments: `main<float, 4>`.
    pub name: String,
    pub stage: Option<Stage>,
}

#[derive(Clone, Debug)]
pub struct EntryPoint {
    pub name: Symbol,
    pub stage: Stage,
    pub decl: DeclId,
    /// The request's text, if it gives generic arguments.
    pub(crate) specialization: Option<String>,
}

impl Program {
    /// Those requested, or if none is, every function of the modules that is marked `[shader]`.
    pub fn entry_points(&mut self, modules: &[ModuleId], requested: &[EntryRequest]) -> Vec<EntryPoint> {
        let mut functions: Vec<DeclId> = modules.iter().flat_mapped(|&module| self.module_members(module));
        let methods = functions
            .iter()
            .filter(|&&decl| self.decls[decl].kind == DeclKind::Struct)
            .flat_map(|&decl| &self.decls[decl].members);
        functions.extend(methods.copied().filtered(|&method| self.decls[method].has(ast::ModifierKind::Static)));
        functions.retain(|&decl| self.decls[decl].kind == DeclKind::Function);
        let mut found = Vec::new();
        if requested.is_empty() {
            for decl in functions {
                let mut stage = self.declared_stage(decl);
                // A prototype leaves it to a definition that names the stage too.
                if stage.is_some() && !self.decls[decl].is_defined() {
                    let definition = self.within(decl, |program| program.definition(decl));
                    stage = stage.filter(|_| definition == decl || self.declared_stage(definition).is_none());
                }
                found.push_all(stage.map(|stage| EntryPoint {
                    name: self.decls[decl].name,
                    stage,
                    decl,
                    specialization: None,
                }));
            }
        } else {
            let end = modules.first().map_or(Span::NONE, |&module| self.end_of(module));
            found.push_all(requested.iter().filter_map(|request| self.find_entry_point(&functions, end, request)));
        }
        for (position, entry) in found.iter().enumerate() {
            let is_twin = |other: &&EntryPoint| {
                let (own, theirs) = (&self.decls[entry.decl], &self.decls[other.decl]);
                other.decl != entry.decl
                    && other.name == entry.name
                    && other.stage == entry.stage
                    && own.parent == theirs.parent
            };
            if let Some(first) = found[..position].iter().find(is_twin) {
                let message = format!("there are two {} shaders named `{}`", entry.stage.name(), entry.name);
                let error = Diagnostic::error(codes::REDECLARATION, self.decls[entry.decl].span, message);
                self.diagnostics.push(error.with_note(self.decls[first.decl].span, "the first is here"));
            }
        }
        found
    }

    /// `[numthreads]` alone makes a compute shader, and with `[outputtopology]` a mesh shader.
    pub(crate) fn declared_stage(&self, id: DeclId) -> Option<Stage> {
        let attribute = |kind| self.decls[id].written(kind);
        match attribute(AttributeKind::Shader).and_then(|shader| shader.args.first()).map(|arg| &arg.kind) {
            Some(ast::ExprKind::String(name)) => Stage::from_name(name),
            Some(ast::ExprKind::Name(name)) => Stage::from_name(name.as_str()),
            _ => attribute(AttributeKind::NumThreads)
                .map(|_| attribute(AttributeKind::OutputTopology).map_or(Stage::Compute, |_| Stage::Mesh)),
        }
    }

    fn find_entry_point(&mut self, functions: &[DeclId], end: Span, request: &EntryRequest) -> Option<EntryPoint> {
        let name = request.name.split('<').next().unwrap_or_default().trim().replace("::", ".");
        let mut matching: Vec<DeclId> = functions.to_vec();
        matching.retain(|&decl| {
            self.decls[decl].name.as_str() == name || (name.contains('.') && self.qualified_name(decl) == name)
        });
        slang_base::sort_by_key(&mut matching, |&decl| {
            (self.declared_stage(decl).is_none(), !self.decls[decl].is_defined())
        });
        let Some(&decl) = matching.first() else {
            let mut error = Diagnostic::error(
                codes::NO_SUCH_ENTRY_POINT,
                end,
                format!("there is no function `{name}` to be the entry point"),
            );
            if let Some(nearest) = closest_name(&name, functions.iter().map(|&decl| self.decls[decl].name.as_str())) {
                error = error.with_help(format!("did you mean `{nearest}`?"));
            }
            self.diagnostics.push(error);
            return None;
        };
        let Some(stage) = request.stage.or(self.declared_stage(decl)) else {
            let message = format!("`{name}` has no stage; mark it `[shader(\"…\")]` or pass `-stage`");
            self.diagnostics.error(codes::NO_STAGE, self.decls[decl].span, message);
            return None;
        };
        let specialization = request.name.contains('<').then(|| request.name.clone());
        Some(EntryPoint { name: self.decls[decl].name, stage, decl, specialization })
    }

    /// Generic arguments that the entry point's name does not give come from the front of `specializations`.
    pub fn entry_function(&mut self, entry: &EntryPoint, specializations: &mut Vec<String>) -> Option<crate::Callee> {
        let mut written = Vec::new();
        if let Some(text) = &entry.specialization
            && let ast::ExprKind::Generic(_, args) = slang_syntax::parse_type(text, &mut self.diagnostics).kind
        {
            written.push_all(args.iter().map(|arg| self.checker().generic_argument(arg)));
        }
        while written.len() < self.decls[entry.decl].own_params().len() && !specializations.is_empty() {
            written.push(self.parse_argument(&specializations.remove(0)));
        }
        let args = self.group_arguments(entry.decl, &written);
        match args.and_then(|args| {
            self.solve(self.start_inference(entry.decl, &args)).map_err(|failure| self.explain(failure))
        }) {
            Ok(args) => Some(crate::Callee::new(entry.decl, args)),
            Err(why) => {
                let message = format!("the entry point `{}` is generic, and {why}", entry.name);
                self.diagnostics.error(codes::GENERIC_ENTRY_POINT, self.decls[entry.decl].span, message);
                None
            }
        }
    }
}
