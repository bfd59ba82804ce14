//! The state that all text back ends print with, and what each must supply.

use super::lines::Marks;
use super::names::{Reserved, Scope};
use super::schedule::{Behavior, Schedule, function_behaviors};
use super::spelling::functions_called;
use super::syntax::Expr;
use crate::passes::Context;
use crate::passes::memory::storage::Storage;
use crate::{Options, codes};
use slang_base::{Diagnostics, Map, Span};
use slang_ir::{
    Annotations, ConstId, Definition, Field, FuncId, Function, GlobalId, Inst, InstId, Length, Module, Param, Pointer,
    Scalar, SpecConstant, StructId, Target, Type, TypeKind, Value,
};

/// Deeper blocks are indented no further, which keeps the text linear in size.
const MAX_INDENT: usize = 32;

/// What differs between languages. The printer supplies the rest, in the style of C.
pub trait Dialect: Sync {
    fn name(&self) -> &'static str;

    fn reserved(&self) -> &'static Reserved;

    /// Any type but a struct.
    fn type_name(&self, p: &mut Printer, kind: TypeKind) -> String;

    /// A finite number.
    fn literal(&self, p: &mut Printer, scalar: Scalar, digits: String) -> Expr;

    /// The `float` that has these bits, for infinities and NaNs.
    fn float_from_bits(&self, p: &mut Printer, bits: Expr) -> Expr;

    /// `None` leaves the operation to the printer.
    fn operation(&self, p: &mut Printer, inst: &Inst) -> Option<Expr>;

    fn parameter(&self, p: &mut Printer, param: &Param, name: &str) -> String;

    /// Declares, at the top of the module, a constant that the host may set.
    fn specialization_constant(&self, p: &mut Printer, constant: &SpecConstant, name: &str, default: Expr) -> String;

    /// What starts the declaration of a constant at the top of the module.
    fn constant_prefix(&self) -> &'static str;

    /// The function that assigns a `ty`, where `=` cannot.
    fn assigner(&self, _: &mut Printer, _: Type) -> Option<String> {
        None
    }

    /// What starts a variable whose arithmetic must be neither fused nor reordered.
    fn precise_keyword(&self) -> &'static str {
        ""
    }

    /// Starts the body of a function with such arithmetic.
    fn start_precise_function(&self, _: &mut Printer) {}

    /// The type that a field is declared with, where the target converts it to and from its own.
    fn field_type(&self, field: &Field) -> Type {
        field.ty
    }

    /// What follows a field's name, or a function's parameters.
    fn suffix(&self, _: &Annotations) -> String {
        String::new()
    }

    /// What a field, or a variable of the module, starts with.
    fn qualifiers(&self, _: &Annotations) -> String {
        String::new()
    }
}

/// How a global is written where it is used.
#[derive(Clone)]
pub struct GlobalName {
    pub place: Expr,
    /// The member that follows the first index, where the target has an array of structs and we an array for each.
    pub member: Option<String>,
    /// The element that the target gives it, where that is not the IR's.
    pub scalar: Option<Scalar>,
}

impl GlobalName {
    /// What stands for an element of the global, given that element of `place`.
    pub fn member_of(&self, element: Expr) -> Expr {
        match &self.member {
            Some(member) => element.member(member),
            None => element,
        }
    }
}

/// The function being printed.
pub struct Frame<'a> {
    pub function: &'a Function,
    pub schedule: Schedule,
    pub params: Vec<String>,
    pub names: Vec<Option<String>>,
    /// The statements that stand for a `return` without a value.
    pub epilogue: Vec<String>,
    /// The variable that the last line declared, and where that line starts.
    pub last_declared: Option<(InstId, usize)>,
    pub last_temporary: String,
    /// The last instruction that was printed for its effect alone.
    pub discarded: Option<InstId>,
}

pub struct Printer<'a> {
    pub module: &'a Module,
    pub options: &'a Options<'a>,
    pub storage: &'a Storage,
    pub target: Target,
    pub dialect: &'static dyn Dialect,
    diagnostics: &'a mut Diagnostics,
    /// The place to blame for what the target cannot do.
    pub span: Span,
    /// That of the last operation in the line being put together.
    pub(crate) line_span: Span,
    marks: Marks,
    line_spans: &'a mut Vec<Span>,
    /// Extensions or `enable` directives, in order of need.
    pub features: Vec<String>,
    /// Types, constants and helper functions, each after those that it needs.
    pub declarations: String,
    pub out: String,
    pub indent: usize,
    pub module_scope: Scope,
    pub local_scope: Scope,
    pub globals: Map<GlobalId, GlobalName>,
    pub functions: Map<FuncId, String>,
    /// The names of built-in inputs that the library's spellings read, where they are not the target's own.
    pub builtins: Map<&'static str, String>,
    /// The textures that WGSL declares as depth textures because of how they are used.
    pub compared: Vec<GlobalId>,
    /// The reachable functions, each after those that it calls.
    pub order: Vec<FuncId>,
    /// How many points there are so far at which C++'s invocations wait for each other.
    pub meeting_points: u32,
    /// GLSL's pointer types that are declared but not yet defined.
    pub undefined: Vec<(Pointer, String)>,
    /// The structs that were named before they were defined.
    pub(crate) announced: Vec<(StructId, String)>,
    pub(crate) structs: Map<StructId, String>,
    pub(crate) field_names: Map<StructId, Vec<String>>,
    pub(crate) constants: Map<ConstId, String>,
    helpers: Map<String, String>,
    pub(crate) behaviors: Vec<Behavior>,
    pub(crate) frame: Option<Frame<'a>>,
}

impl<'a> Printer<'a> {
    pub fn new(cx: &'a mut Context, storage: &'a Storage, dialect: &'static dyn Dialect) -> Printer<'a> {
        let module = &cx.module;
        let order = module.reachable();
        let mut module_scope = Scope::default();
        for name in functions_called(module, &order) {
            module_scope.reserve(name);
        }
        Printer {
            module,
            options: cx.options,
            storage,
            target: module.target,
            dialect,
            diagnostics: cx.diagnostics,
            span: Span::NONE,
            line_span: Span::NONE,
            marks: Marks::default(),
            line_spans: &mut cx.line_spans,
            features: Vec::new(),
            declarations: String::new(),
            out: String::new(),
            indent: 0,
            module_scope,
            local_scope: Scope::default(),
            globals: Map::default(),
            functions: Map::default(),
            builtins: Map::default(),
            compared: Vec::new(),
            meeting_points: 0,
            undefined: Vec::new(),
            announced: Vec::new(),
            structs: Map::default(),
            field_names: Map::default(),
            constants: Map::default(),
            helpers: Map::default(),
            behaviors: function_behaviors(module, &order),
            order,
            frame: None,
        }
    }

    pub fn line(&mut self, text: &str) {
        if !text.is_empty() {
            for _ in 0..self.indent.min(MAX_INDENT) {
                self.out.push_str("    ");
            }
            let span = std::mem::replace(&mut self.line_span, Span::NONE).or(self.span);
            let mark = self.mark(span);
            self.out.push_str(&mark);
        }
        self.out.push_str(text);
        self.out.push('\n');
    }

    /// What to put in a line that comes from `span`, if the caller has asked where lines come from.
    pub fn mark(&mut self, span: Span) -> String {
        if self.options.locate_lines { self.marks.add(span) } else { String::new() }
    }

    /// Prints `header {` and indents.
    pub fn open(&mut self, header: &str) {
        self.line(&[header, " {"].concat());
        self.indent += 1;
        // WGSL's own limit, and a little under that of clang and DXC.
        let limit = match self.target {
            Target::Wgsl => 127,
            Target::Glsl => usize::MAX,
            _ => 250,
        };
        if self.indent > limit {
            self.lacks(&format!("room for blocks nested more than {limit} deep"));
        }
    }

    pub fn close(&mut self, footer: &str) {
        self.indent -= 1;
        self.line(footer);
    }

    /// Returns what `print` prints, and leaves the output as it was.
    pub fn capture<T>(&mut self, print: impl FnOnce(&mut Self) -> T) -> (String, T) {
        let before = std::mem::take(&mut self.out);
        let result = print(self);
        if let Some(frame) = &mut self.frame {
            frame.last_declared = None;
        }
        (std::mem::replace(&mut self.out, before), result)
    }

    /// Reports, once, that the target has no `what`.
    pub fn lacks(&mut self, what: &str) -> Expr {
        if let Some(message) = self.unreported_lack(what) {
            self.diagnostics.error(codes::UNSUPPORTED, self.span, message);
        }
        Expr::atom("unsupported")
    }

    /// Warns, once, that the target has no `what`, which the code can do without.
    pub fn ignores(&mut self, what: &str) {
        if let Some(message) = self.unreported_lack(what) {
            self.diagnostics.warning(codes::IGNORED_BY_TARGET, self.span, message);
        }
    }

    fn unreported_lack(&self, what: &str) -> Option<String> {
        let message = format!("{} has no {what}", self.dialect.name());
        self.diagnostics.iter().all(|earlier| earlier.message != message).then_some(message)
    }

    pub fn blame(&mut self, span: Span) {
        self.span = span.or(self.span);
    }

    pub fn require(&mut self, feature: &str) {
        if !self.features.iter().any(|known| known == feature) {
            self.features.push(feature.to_owned());
        }
    }

    pub fn module_name(&mut self, wanted: &str) -> String {
        self.module_scope.claim(wanted, self.dialect.reserved(), &self.local_scope)
    }

    pub fn local_name(&mut self, wanted: &str) -> String {
        self.local_scope.claim(wanted, self.dialect.reserved(), &self.module_scope)
    }

    /// The name of a declaration that is made on first need: `key` tells it from others, `define` gets its name.
    pub fn helper(&mut self, wanted: &str, key: &str, define: impl FnOnce(&mut Self, &str) -> String) -> String {
        let key = [wanted, " ", key].concat();
        if let Some(name) = self.helpers.get(&key) {
            return name.clone();
        }
        let name = self.module_name(wanted);
        self.helpers.insert(key, name.clone());
        let text = define(self, &name);
        self.declarations.extend([&text, "\n\n"]);
        name
    }

    /// Entry points and exports are named first, so that they keep their names.
    pub fn name_entry_points(&mut self) {
        let module = self.module;
        let mut renamed = Vec::new();
        // The host asks for an entry point by name, so it keeps even the underscores that other names lose.
        for entry in &module.entry_points {
            let name = entry.name.as_str();
            if self.dialect.reserved().allows(name) && self.module_scope.reserve(name) {
                self.functions.insert(entry.function, name.to_owned());
            } else {
                renamed.push((entry.function, entry.name));
            }
        }
        for (id, name) in renamed.into_iter().chain(module.exports.iter().map(|&id| (id, module.functions[id].name))) {
            let name = self.module_name(name.as_str());
            self.functions.insert(id, name);
        }
    }

    /// Prints every function but the entry points.
    pub fn called_functions(&mut self) {
        let module = self.module;
        for id in self.order.clone() {
            let is_entry = module.entry_points.iter().any(|entry| entry.function == id);
            if !is_entry && matches!(module.functions[id].definition, Definition::Body) {
                self.function(id);
            }
        }
    }

    /// The whole text.
    pub fn finish(&mut self, header: &str) -> String {
        let gap = if header.is_empty() { "" } else { "\n" };
        let mut text = [header, gap, &self.declarations, self.out.trim_matches('\n'), "\n"].concat();
        if self.options.locate_lines {
            (text, *self.line_spans) = self.marks.remove(&text);
        }
        text
    }

    pub fn frame(&mut self) -> &mut Frame<'a> {
        self.frame.as_mut().expect("values are printed only inside functions")
    }

    pub fn current(&self) -> &'a Function {
        self.frame.as_ref().expect("values are printed only inside functions").function
    }

    /// Whether anything uses the result of the statement being printed, or of `inst` within it.
    pub fn is_used(&self, inst: &Inst) -> bool {
        self.frame
            .as_ref()
            .is_some_and(|frame| !frame.discarded.is_some_and(|id| std::ptr::eq(&frame.function.insts[id], inst)))
    }

    pub fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.current(), value)
    }

    pub fn kind_of(&self, value: Value) -> TypeKind {
        self.module.types.kind(self.type_of(value))
    }

    /// The element and length of a scalar or vector.
    pub fn shape(&self, ty: Type) -> (Scalar, u32) {
        match self.module.types.kind(ty) {
            TypeKind::Vector(scalar, count) => (scalar, count),
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) | TypeKind::Matrix { element: scalar, .. } => {
                (scalar, 1)
            }
            TypeKind::DescriptorHandle(_) => (Scalar::U32, 2),
            _ => (Scalar::U32, 1),
        }
    }

    pub fn shape_of(&self, value: Value) -> (Scalar, u32) {
        self.shape(self.type_of(value))
    }

    /// The type that an atomic operation works on, which for a store is not that of its result.
    pub fn atomic_type(&self, inst: &Inst) -> Type {
        inst.args.get(1).map_or(inst.ty, |&operand| self.type_of(operand))
    }

    /// The kind of what a pointer points to, or of any other value itself.
    pub fn pointee_kind(&self, value: Value) -> TypeKind {
        self.module.types.kind(self.module.types.pointee(self.type_of(value)))
    }

    pub fn as_int(&self, value: Value) -> Option<i64> {
        match value {
            Value::Const(constant) => self.module.constants.as_int(constant),
            _ => None,
        }
    }

    /// A type without its arrays, and their lengths from the outside in.
    pub fn peel_arrays(&self, mut ty: Type) -> (Type, Vec<Length>) {
        let mut lengths = Vec::new();
        while let TypeKind::Array(element, length) = self.module.types.kind(ty) {
            lengths.push(length);
            ty = element;
        }
        (ty, lengths)
    }
}
