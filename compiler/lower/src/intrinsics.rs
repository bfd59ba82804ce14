//! Functions that the target defines: the library's spellings, and the user's `__intrinsic_asm`.

use crate::lowerer::Frame;
use crate::{Lowerer, codes, user_spellings};
use slang_base::{Code, Span, Symbol};
use slang_ir::{
    CallShape, Definition, Form, FuncId, Function, GenericArg, Intrinsic, Role, Scalar, Stage, Target, Type, Value,
};
use slang_sema::{Callee, DeclId, Expr, Signature, Ty};
use slang_syntax::ast;

/// An attribute's argument, if it is a string or a bare word.
pub(crate) fn text_arg(attribute: &ast::Attribute, index: usize) -> Option<&str> {
    match &attribute.args.get(index)?.kind {
        ast::ExprKind::String(text) => Some(text),
        ast::ExprKind::Name(word) => Some(word.as_str()),
        _ => None,
    }
}

/// How the target writes a function.
pub(crate) struct Spelling {
    pub text: Symbol,
    /// An element-wise function that the target has for scalars alone.
    pub is_scalar_only: bool,
}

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
        let (target, name) = (self.module.target, name.trim_start_matches('_'));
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
                let (name, target) = (self.program.decls[decl].name, self.module.target.name());
                self.unavailable(codes::NO_TARGET_CASE, format!("`{name}` is not defined for the target `{target}`"));
                decl
            }
            best => best.map_or(decl, |found| found.1),
        }
    }

    pub fn spelling(&mut self, decl: DeclId, signature: &Signature) -> Option<Spelling> {
        let (syntax, target) = (self.program.decls[decl].syntax.clone(), self.module.target);
        let element = signature
            .params
            .first()
            .map(|param| self.lower_type(param.ty))
            .and_then(|ty| self.module.types.scalar_of(ty));
        let lacks_double = syntax.attribute("__no_double").is_some_and(|attribute| match text_arg(attribute, 0) {
            Some(name) => name == target.name(),
            None => target != Target::Cpp,
        });
        if lacks_double && element == Some(Scalar::F64) {
            return None;
        }
        if syntax.attribute("__no_single_elements").is_some() {
            let first = self.lower_type(signature.params[0].ty);
            if self.module.types.part_count(first).is_none_or(|count| count == 1) {
                return None;
            }
        }
        syntax.attributes.iter().find_map(|attribute| {
            let text = match attribute.name.symbol.as_str() {
                "__on" => {
                    let mut targets = text_arg(attribute, 0)?.split(' ');
                    targets
                        .any(|name| name == target.name() || (name == "text" && target != Target::SpirV))
                        .then_some(())?;
                    text_arg(attribute, 2)
                        .is_none_or(|kinds| kinds.split(' ').any(|kind| is_of_kind(element, kind)))
                        .then_some(())?;
                    text_arg(attribute, 1)?.to_string()
                }
                "__target_intrinsic" if text_arg(attribute, 0).is_none_or(|name| self.target_fit(name) > Fit::None) => {
                    match (target, text_arg(attribute, 1)) {
                        (Target::SpirV, text) => user_spellings::plain_instruction(text?, signature.params.len())?,
                        (_, text) => text.unwrap_or(self.program.decls[decl].name.as_str()),
                    }
                    .to_string()
                }
                "vk_spirv_instruction" if target == Target::SpirV => {
                    let ast::ExprKind::Int { value, .. } = attribute.args.first()?.kind else { return None };
                    text_arg(attribute, 1).map_or_else(|| format!("Op{value}"), |set| format!("{set}.{value}"))
                }
                _ => return None,
            };
            let is_scalar_only =
                text_arg(attribute, 0).is_some_and(|targets| targets.split(' ').any(|word| word == "scalar"));
            Some(Spelling { text: Symbol::new(&text), is_scalar_only })
        })
    }

    /// Whether the target has the function.
    pub fn define_as_intrinsic(&mut self, id: FuncId, callee: &Callee, signature: &Signature) -> bool {
        let Some(spelling) = self.spelling(callee.decl, signature) else { return false };
        if self.define_in_single_precision(id, callee, signature) {
            return true;
        }
        if spelling.text.as_str().starts_with('<') {
            self.error(
                codes::UNAVAILABLE,
                format!(
                    "`{}` is not available for this target: {}",
                    self.program.decls[callee.decl].name, spelling.text
                ),
            );
        }
        let decl = &self.program.decls[callee.decl];
        let pure = (decl.is_library() && !decl.has_attribute("__effects") || decl.has_attribute("__readNone"))
            && signature.params.iter().all(|param| !param.direction.writes());
        let role =
            decl.attribute("__role").filter(|_| decl.is_library()).and_then(|it| Role::from_name(text_arg(it, 0)?));
        let args = self.program.types.items(callee.args);
        let function = self.module.functions[id].clone();
        let intrinsic = self.parse_spelling(spelling.text, &function, signature.params.len(), &args);
        self.module.functions[id].definition = Definition::Intrinsic(Intrinsic { role, pure, ..intrinsic });
        true
    }

    /// `function` is what the spelling defines, and `args` its generic arguments.
    fn parse_spelling(&mut self, text: Symbol, function: &Function, argument_count: usize, args: &[Ty]) -> Intrinsic {
        let generic_args = self.generic_args(args);
        let (target, types) = (self.module.target, &self.module.types);
        let element = function.params.first().and_then(|first| types.scalar_of(first.value_type(types)));
        let shape = CallShape { target, argument_count, element, generic_args: &generic_args };
        let mut intrinsic = Intrinsic::parse(text.as_str(), shape).unwrap_or_else(|reason| {
            self.error(codes::NOT_SUPPORTED, format!("the spelling `{text}` cannot be used: {reason}"));
            Intrinsic::new(Form::Replaced)
        });
        intrinsic.extensions.extend(user_spellings::required_extensions(function, target));
        intrinsic
    }

    /// A `[__single]` function is linear, so a `double` goes through it as the sum of two `float`s.
    fn define_in_single_precision(&mut self, id: FuncId, callee: &Callee, signature: &Signature) -> bool {
        let has_half = matches!(self.module.target, Target::Hlsl | Target::Msl);
        let scalar = match self.program.types.as_scalar(signature.result) {
            _ if !self.program.decls[callee.decl].has_attribute("__single") => return false,
            Some(Scalar::F64) => Scalar::F64,
            Some(Scalar::F16) if !has_half => Scalar::F16,
            _ => return false,
        };
        let single = Callee::new(callee.decl, self.program.types.list(&[Ty::FLOAT]));
        let single = self.function(&single);
        self.build(id, Frame::default(), |lowerer| {
            let mut b = lowerer.b();
            let apply = |b: &mut slang_ir::Builder, part| {
                let result = b.call(single, vec![part]);
                b.convert(result, scalar)
            };
            let high = b.convert(Value::Param(0), Scalar::F32);
            let mut result = apply(&mut b, high);
            if scalar == Scalar::F64 {
                let rounded = b.convert(high, scalar);
                let rest = b.binary(slang_ir::BinaryOp::Subtract, Value::Param(0), rounded);
                let low = b.convert(rest, Scalar::F32);
                let correction = apply(&mut b, low);
                result = b.binary(slang_ir::BinaryOp::Add, result, correction);
            }
            lowerer.return_value(result);
        });
        true
    }

    fn generic_args(&mut self, args: &[Ty]) -> Vec<GenericArg> {
        let lower = |&arg: &Ty| match self.program.is_value(arg) && !self.program.is_pack(arg) {
            true => GenericArg::Int(self.fixed_int(arg)),
            false => GenericArg::Type(self.lower_type(arg)),
        };
        args.iter().map(lower).collect()
    }

    /// Ends the function with the spelling applied to its parameters.
    pub fn intrinsic_asm(&mut self, spelling: Symbol, extra: &[Expr]) {
        let caller = &self.draft.function;
        let mut function = caller.variant(caller.params.clone(), caller.result);
        function.annotations = caller.annotations.clone();
        function.span = self.draft.span;
        let mut args: Vec<Value> = (0..function.params.len() as u32).map(Value::Param).collect();
        for value in extra {
            let value = self.expr(value);
            function.params.push(self.plain_parameter("operand", value.ty, slang_sema::Direction::In));
            args.push(value.value);
        }
        let generic_args = self.frame.args.clone();
        function.definition =
            Definition::Intrinsic(self.parse_spelling(spelling, &function, args.len(), &generic_args));
        let function = self.module.functions.push(function);
        let result = self.b().call(function, args);
        self.return_value(result);
    }

    /// `[__stages]`
    pub fn check_stage(&mut self, decl: DeclId) {
        let declared = &self.program.decls[decl];
        if let Some(stages) = declared.attribute("__stages").and_then(|stages| text_arg(stages, 0)).map(str::to_string)
        {
            self.require_stage(&format!("`{}`", declared.name), &stages);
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

    pub fn require_stage(&mut self, what: &str, stages: &str) {
        if let Some(stage) = self.current_stage()
            && !stages.split(' ').any(|name| Stage::from_name(name) == Some(stage))
            && !self.program.options.ignore_capabilities
        {
            let message = format!(
                "{what} is not available in the {} stage, only in: {}",
                stage.name(),
                stages.replace(' ', ", ")
            );
            self.unavailable(codes::UNAVAILABLE, message);
        }
    }

    /// Reports at the entry point, as slangc does, with a note at the use.
    pub fn unavailable(&mut self, code: Code, message: String) {
        let entry = self.building.first().map_or(Span::NONE, |outermost| self.module.functions[outermost.0].span);
        let error = slang_base::Diagnostic::error(code, entry.or(self.blame()), message);
        self.program.diagnostics.push(error.with_note(self.blame(), "used here"));
    }

    pub fn lowered_void(&mut self) -> Value {
        self.b().zero(Type::VOID)
    }
}

fn is_of_kind(element: Option<Scalar>, kind: &str) -> bool {
    element.is_some_and(|scalar| match kind {
        "float" => scalar.is_float(),
        "signed" => scalar.is_signed(),
        "unsigned" => scalar.is_unsigned(),
        _ => scalar.name() == kind || (kind == "float32_t" && scalar == Scalar::F32),
    })
}
