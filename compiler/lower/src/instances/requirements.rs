//! Which targets and stages some code is for.

use crate::library::text_arg;
use crate::{Lowerer, codes};
use slang_base::lists::*;
use slang_base::{Code, Diagnostic};
use slang_ir::{Stage, Target};
use slang_sema::DeclId;
use std::fmt::Display;

/// The best case of a `__target_switch` is the one that is compiled.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    None,
    /// A capability of the target that the host may lack.
    NotAskedFor,
    Default,
    Target,
    Version(u8),
    Capability,
}

impl Lowerer<'_> {
    /// How well a name in `__target_switch` or `__target_intrinsic` fits the target and its capabilities.
    pub fn target_fit(&self, name: &str) -> Fit {
        let target = self.module.target;
        let name = name.trim_start_matches('_');
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
        let family = match () {
            _ if name == target.name() => return Fit::Target,
            _ if starts(&["spirv", "spv", "SPV_"]) => Target::SpirV,
            _ if starts(&["glsl", "GLSL_", "GL_"]) => Target::Glsl,
            _ if starts(&["sm_", "hlsl"]) => Target::Hlsl,
            _ if starts(&["metal"]) => Target::Msl,
            _ => return Fit::None,
        };
        let asked = || self.request.capabilities.iter().map(|capability| capability.trim_start_matches('_'));
        let minor_version = |name: &str| name.strip_prefix("spirv_1_")?.parse::<u8>().ok();
        let allowed = asked().filter_map(minor_version).max().unwrap_or(Target::DEFAULT_SPIRV_MINOR_VERSION);
        match minor_version(name) {
            _ if family != target => Fit::None,
            Some(version) if version <= allowed => Fit::Version(version),
            _ if asked().any(|capability| capability == name) => Fit::Capability,
            _ => Fit::NotAskedFor,
        }
    }

    /// `__specialized_for_target`
    pub fn for_this_target(&mut self, decl: DeclId) -> DeclId {
        let overloads = self.program.target_overloads(decl);
        let fit = |twin: DeclId| match self.program.decls[twin].attribute("__specialized_for_target") {
            Some(attribute) => text_arg(attribute, 0).map_or(Fit::Default, |name| self.target_fit(name)),
            None => Fit::Default,
        };
        match overloads.into_iter().map(|twin| (fit(twin), twin)).max_by_key(|found| found.0) {
            Some((Fit::None, _)) => {
                let name = self.program.decls[decl].name;
                let target = self.module.target.name();
                self.unavailable(codes::NO_TARGET_CASE, format!("`{name}` is not defined for the target `{target}`"));
                decl
            }
            best => best.map_or(decl, |found| found.1),
        }
    }

    /// `[require]`
    pub fn check_requirements(&mut self, decl: DeclId) {
        let target = self.module.target;
        let restrictions = self.program.restrictions(decl, target);
        if restrictions.is_empty() {
            return;
        }
        let stage = self.current_stage();
        if let Some(broken) = restrictions.iter().find(|restriction| !restriction.allows(stage)) {
            let place = stage.map_or(String::new(), |stage| format!("the {} stage of ", stage.name()));
            let message =
                format!("the `[require]` of {} rules out {place}the target `{}`", broken.subject, target.name());
            self.unavailable(codes::UNAVAILABLE, message);
        }
    }

    /// `stages` is empty if any will do.
    pub fn require_stage(&mut self, what: impl Display, stages: &[Stage]) {
        if stages.is_empty() || self.program.options.ignore_capabilities {
            return;
        }
        if let Some(stage) = self.current_stage().filter(|stage| !stages.contains(stage)) {
            let names: Vec<&str> = stages.iter().mapped(|stage| stage.name());
            let message =
                format!("{what} is not available in the {} stage, only in: {}", stage.name(), names.join(", "));
            self.unavailable(codes::UNAVAILABLE, message);
        }
    }

    /// Reports at the entry point, as slangc does, with a note at the use.
    pub fn unavailable(&mut self, code: Code, message: String) {
        let error = Diagnostic::error(code, self.site.entry_point.or(self.blame()), message);
        self.program.diagnostics.push(error.with_note(self.blame(), "used here"));
    }
}
