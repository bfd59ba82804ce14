//! Checks and evaluates the arguments of the built-in attributes.

use super::{AttributeKind, UserArgument};
use crate::body::BodyChecker;
use crate::body::Term;
use crate::{Callee, DeclId, Expr, Program, Ty, codes};
use slang_base::lists::*;
use slang_base::{
    Code, DeclaredFormat, Diagnostic, Domain, OutputTopology, Partitioning, Span, Stage, Symbol, Target, WeslPath,
    limits,
};
use slang_syntax::ast;

#[derive(Clone)]
pub struct Attribute {
    pub setting: Setting,
    pub span: Span,
}

/// What one attribute says.
#[derive(Clone)]
pub enum Setting {
    /// It has no arguments, or none that matter once the program is checked.
    Mark(AttributeKind),
    /// One to three sides.
    NumThreads(Vec<Number>),
    WaveSize(Vec<Number>),
    Domain(Domain),
    Partitioning(Partitioning),
    OutputTopology(OutputTopology),
    OutputControlPoints(Number),
    PatchConstantFunction(Callee),
    /// A constant `float`.
    MaxTessellationFactor(Expr),
    MaxVertexCount(Number),
    Instances(Number),
    Extension(Target, Symbol),
    WeslImport(WeslPath),
    AnyValueSize(Number),
    Binding {
        index: Number,
        set: Option<Number>,
    },
    ConstantId(Number),
    Format(DeclaredFormat),
    InputAttachment(Number),
    Location(Number),
    BlendIndex(Number),
    Offset(Number),
    RustFormat(Symbol),
    RustCount(Number),
    RustVisibility(Vec<slang_base::Stage>),
    User(Symbol, Vec<UserArgument>),
}

/// An integer argument. It may depend on generic arguments or on linking, so it carries what it will be held to.
#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: Ty,
    pub span: Span,
    attribute: AttributeKind,
}

/// Reflection and the graphics APIs hold bindings, ids and sizes in signed 32-bit integers.
const LARGEST: i64 = i32::MAX as i64;
const VARYINGS: i64 = limits::VARYINGS as i64;

impl Number {
    /// `known` is what `value` has come to.
    pub fn check(self, known: i64) -> Result<u32, Box<Diagnostic>> {
        use AttributeKind::*;
        let (least, greatest) = match self.attribute {
            NumThreads | RustCount => (1, LARGEST),
            WaveSize => (4, 128),
            OutputControlPoints => (0, 32),
            MaxVertexCount | Instance => (1, VARYINGS),
            AnyValueSize => (0, i64::from(i16::MAX)),
            Location => (0, VARYINGS - 1),
            BlendIndex => (0, 1),
            _ => (0, LARGEST),
        };
        let needs_power_of_two = self.attribute == WaveSize;
        if (least..=greatest).contains(&known) && (!needs_power_of_two || known.count_ones() == 1) {
            return Ok(known as u32);
        }
        let what = if needs_power_of_two { "a power of two" } else { "a number" };
        let message = format!("{} needs {what} from {least} to {greatest}, not {known}", shown(self.attribute));
        Err(Box::new(Diagnostic::error(codes::INVALID_ATTRIBUTE, self.span, message)))
    }

    /// For a value that turns out to be known only when the pipeline is made.
    pub fn refuse_specialization(self) -> Diagnostic {
        let message = format!("{} cannot depend on a specialization constant", shown(self.attribute));
        Diagnostic::error(codes::NOT_CONSTANT, self.span, message)
    }
}

fn shown(kind: AttributeKind) -> String {
    format!("`[{}]`", AttributeKind::as_written(kind.name()))
}

impl Program {
    /// The attributes of a declaration, or of one of its parameters. Those with errors are left out.
    pub fn attributes(&mut self, context: DeclId, syntax: &ast::Decl) -> Vec<Attribute> {
        let mut attributes = Vec::new();
        for written in &syntax.attributes {
            let setting = if self.decls[context].is_library() {
                self.attribute_kind(written.name.symbol).map(Setting::Mark)
            } else {
                self.within(context, |program| program.checker().setting(written))
            };
            attributes.push_all(setting.map(|setting| Attribute { setting, span: written.span }));
        }
        attributes
    }

    /// The value of the first argument of a declaration's attribute, where it only guides the checker.
    pub(crate) fn whole_argument(&mut self, id: DeclId, kind: AttributeKind) -> Option<i64> {
        let written = self.decls[id].written(kind)?.args.first()?.clone();
        if let ast::ExprKind::Int { value, .. } = written.kind {
            return Some(value as i64);
        }
        // slangc's library has names for its costs of conversion, which code that imitates it may use.
        let value =
            self.within(id, |program| program.quietly(|program| program.checker().generic_argument(&written)))?;
        self.types.as_int(value)
    }
}

impl BodyChecker<'_> {
    fn setting(&mut self, written: &ast::Attribute) -> Option<Setting> {
        use AttributeKind as Kind;
        if let Some(definition) = self.db.attribute_definition(written.name.symbol) {
            return Some(Setting::User(written.name.symbol, self.user_arguments(definition, written)));
        }
        let kind = self.db.attribute_kind(written.name.symbol)?;
        if !kind.argument_counts().contains(&written.args.len()) {
            return None;
        }
        let Some(first) = written.args.first() else { return Some(Setting::Mark(kind)) };
        Some(match kind {
            Kind::NumThreads => Setting::NumThreads(self.numbers(kind, &written.args)?),
            Kind::WaveSize => Setting::WaveSize(self.numbers(kind, &written.args)?),
            Kind::OutputControlPoints => Setting::OutputControlPoints(self.number(kind, first)?),
            Kind::MaxVertexCount => Setting::MaxVertexCount(self.number(kind, first)?),
            Kind::Instance => Setting::Instances(self.number(kind, first)?),
            Kind::AnyValueSize => Setting::AnyValueSize(self.number(kind, first)?),
            Kind::ConstantId => Setting::ConstantId(self.number(kind, first)?),
            Kind::InputAttachment => Setting::InputAttachment(self.number(kind, first)?),
            Kind::Location => Setting::Location(self.number(kind, first)?),
            Kind::BlendIndex => Setting::BlendIndex(self.number(kind, first)?),
            Kind::Offset => Setting::Offset(self.number(kind, first)?),
            Kind::RustCount => Setting::RustCount(self.number(kind, first)?),
            Kind::Binding => {
                let numbers = self.numbers(kind, &written.args)?;
                Setting::Binding { index: numbers[0], set: numbers.get(1).copied() }
            }
            Kind::Domain => {
                let known = one_of(Domain::NAMES);
                Setting::Domain(self.word(kind, first, Domain::from_name, codes::INVALID_ATTRIBUTE, &known)?)
            }
            Kind::Partitioning => {
                let known = one_of(Partitioning::NAMES);
                Setting::Partitioning(self.word(
                    kind,
                    first,
                    Partitioning::from_name,
                    codes::INVALID_ATTRIBUTE,
                    &known,
                )?)
            }
            Kind::OutputTopology => {
                let known = one_of(OutputTopology::NAMES);
                let topology = self.word(kind, first, OutputTopology::from_name, codes::INVALID_TOPOLOGY, &known)?;
                Setting::OutputTopology(topology)
            }
            Kind::Format => {
                let known = "an image format, such as \"rgba8\" or \"r32f\"";
                Setting::Format(self.word(
                    kind,
                    first,
                    DeclaredFormat::from_name,
                    codes::UNKNOWN_IMAGE_FORMAT,
                    known,
                )?)
            }
            Kind::Shader => {
                let known = "the name of a stage, such as \"vertex\", \"fragment\" or \"compute\"";
                self.word(kind, first, Stage::from_name, codes::UNKNOWN_STAGE, known)?;
                Setting::Mark(kind)
            }
            Kind::Com => {
                let as_guid = |text: &str| (text.bytes().count_where(u8::is_ascii_hexdigit) == 32).then_some(());
                self.word(kind, first, as_guid, codes::INVALID_COM, "a GUID")?;
                Setting::Mark(kind)
            }
            Kind::Deprecated if !matches!(first.kind, ast::ExprKind::String(_)) => {
                self.db.error(codes::EXPECTED_STRING, written.span, "`[deprecated]` needs a message in quotes");
                return None;
            }
            Kind::OverloadRank => {
                let rank = self.check_expr(first);
                self.db.require_constant(rank);
                Setting::Mark(kind)
            }
            Kind::RustVisibility => {
                let read = |word: &str| match word {
                    "all" => Some(slang_base::Stage::ALL.to_vec()),
                    _ => slang_base::Stage::from_name(word).map(|stage| vec![stage]),
                };
                let stages =
                    |arg| self.word(kind, arg, read, codes::INVALID_ATTRIBUTE, "`all`, or the names of stages");
                Setting::RustVisibility(written.args.iter().try_mapped(stages)?.concat())
            }
            Kind::RustFormat => Setting::RustFormat(self.name_argument(kind, first)?),
            Kind::GlslExtension => Setting::Extension(Target::Glsl, self.name_argument(kind, first)?),
            Kind::WgslExtension => Setting::Extension(Target::Wgsl, self.name_argument(kind, first)?),
            Kind::WeslImport => {
                let wanted = "the path of a declaration, such as \"package::noise::simplex\"";
                Setting::WeslImport(self.word(kind, first, WeslPath::parse, codes::INVALID_ATTRIBUTE, wanted)?)
            }
            Kind::PatchConstantFunction => Setting::PatchConstantFunction(self.function_argument(kind, first)?),
            Kind::MaxTessellationFactor => {
                let factor = self.check_expr(first);
                let factor = self.convert(factor, Ty::FLOAT);
                Setting::MaxTessellationFactor(self.constant_argument(factor))
            }
            _ => Setting::Mark(kind),
        })
    }

    fn numbers(&mut self, kind: AttributeKind, args: &[ast::Expr]) -> Option<Vec<Number>> {
        let numbers: Vec<Option<Number>> = args.iter().mapped(|arg| self.number(kind, arg));
        numbers.into_iter().collect()
    }

    pub(super) fn number(&mut self, attribute: AttributeKind, arg: &ast::Expr) -> Option<Number> {
        let value = self.check_expr(arg);
        let number = Number { value: self.db.require_constant(value), span: arg.span, attribute };
        if let Some(Err(error)) = self.db.types.as_int(number.value).map(|known| number.check(known)) {
            self.db.report(*error);
            return None;
        }
        (!self.db.types.has_error(number.value)).then_some(number)
    }

    /// A string or a bare word that `read` must know. `wanted` describes those that it does.
    fn word<T>(
        &mut self,
        kind: AttributeKind,
        arg: &ast::Expr,
        read: fn(&str) -> Option<T>,
        code: Code,
        wanted: &str,
    ) -> Option<T> {
        let word = match &arg.kind {
            ast::ExprKind::String(text) => read(text),
            ast::ExprKind::Name(name) if !matches!(kind, AttributeKind::Shader | AttributeKind::Format) => {
                read(name.as_str())
            }
            _ => None,
        };
        if word.is_none() {
            self.db.error(code, arg.span, format!("{} needs {wanted}", shown(kind)));
        }
        word
    }

    fn name_argument(&mut self, kind: AttributeKind, arg: &ast::Expr) -> Option<Symbol> {
        self.word(kind, arg, |text| Some(Symbol::new(text)), codes::EXPECTED_STRING, "a name in quotes")
    }

    fn function_argument(&mut self, kind: AttributeKind, arg: &ast::Expr) -> Option<Callee> {
        let name = self.name_argument(kind, arg)?;
        let callee = match self.term(&ast::Expr { kind: ast::ExprKind::Name(name), span: arg.span }) {
            Term::Overloads(overloads) => self.only_callee(&overloads),
            term if term.is_error() => return None,
            _ => None,
        };
        if callee.is_none() {
            let message = format!("{} needs a function that is neither overloaded nor generic", shown(kind));
            self.db.error(codes::NOT_CALLABLE, arg.span, message);
        }
        callee
    }

    pub(super) fn constant_argument(&mut self, value: Expr) -> Expr {
        if self.db.first_runtime_part(&value).is_none() {
            return value;
        }
        self.fail(codes::NOT_CONSTANT, value.span, "an attribute's arguments must be constants")
    }
}

fn one_of(names: &[&str]) -> String {
    format!("one of \"{}\"", names.join("\", \""))
}
