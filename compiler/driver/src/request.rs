//! What to compile: a file, and all that makes one variant of it.

use std::path::{Path, PathBuf};

use slang_base::Stage;
use slang_base::lists::*;

/// A shader's file, and what it is linked and specialised with. A path alone converts into one.
///
/// ```
/// use slang_compiler::Request;
///
/// let request = Request::new("mesh.slang").link("materials/gold.slang").constant("quality::shadows", true);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// The file that holds the entry points.
    pub path: PathBuf,
    /// If empty, those of the [`Options`](crate::Options), or failing that all that are marked `[shader("..")]`.
    pub entry_points: Vec<EntryRequest>,
    /// The stages of one pipeline, each with its file. If there are any, they are the only entry points.
    pub stages: Vec<(PathBuf, EntryRequest)>,
    /// Macros beyond those of the options.
    pub defines: Vec<(String, String)>,
    /// The files of modules whose `export`s stand for the shader's `extern`s. Of two, the earlier counts.
    pub links: Vec<PathBuf>,
    /// Values for `extern static const`s. Of two with one name the later counts, and either before a link's.
    pub constants: Vec<(String, Constant)>,
    /// Arguments for the generic parameters of the module, and then of its entry points.
    pub type_arguments: Vec<String>,
    /// The types that interface-typed values may hold.
    pub conformances: Vec<Conformance>,
}

/// A function to make an entry point.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EntryRequest {
    /// It may have generic arguments, as `main<float, 4>` has.
    pub name: String,
    /// `None` leaves it to the function's attributes.
    pub stage: Option<Stage>,
}

impl EntryRequest {
    /// A function whose attributes give its stage.
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), stage: None }
    }
}

/// A type that the values of an interface may hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conformance {
    /// As Slang spells it.
    pub ty: String,
    /// As Slang spells it.
    pub interface: String,
    /// The number by which the host names the type.
    pub id: u32,
}

/// The value of a link-time constant, made from a `bool`, `i32`, `u32` or `f32`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the Slang type of that name")]
pub enum Constant {
    Bool(bool),
    Int(i32),
    Uint(u32),
    Float(f32),
}

macro_rules! constants {
    ($($rust:ty => $case:ident),*) => {$(
        impl From<$rust> for Constant {
            fn from(value: $rust) -> Self {
                Self::$case(value)
            }
        }
    )*};
}
constants!(bool => Bool, i32 => Int, u32 => Uint, f32 => Float);

impl Constant {
    /// Its type and its value in Slang.
    fn spelling(self) -> (&'static str, String) {
        match self {
            Self::Bool(value) => ("bool", value.to_string()),
            Self::Int(value) => ("int", format!("int({value})")),
            Self::Uint(value) => ("uint", format!("{value}u")),
            Self::Float(value) if value.is_finite() => ("float", format!("{value:?}")),
            Self::Float(value) => ("float", format!("asfloat({}u)", value.to_bits())),
        }
    }
}

impl Request {
    /// The file as it is written, with all its entry points.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self { path: path.as_ref().into(), ..Self::default() }
    }

    /// Compiles this function, and only those named so. It needs a stage unless its attributes give one.
    #[must_use]
    pub fn entry_point(mut self, name: impl Into<String>, stage: impl Into<Option<Stage>>) -> Self {
        self.entry_points.push(EntryRequest { name: name.into(), stage: stage.into() });
        self
    }

    /// Adds a stage of one pipeline, from any file. The files are bound as one program, in which a parameter that
    /// several declare alike is one. Stages that have one name get that of their stage after it, as in `main_vertex`.
    #[must_use]
    pub fn stage(mut self, path: impl AsRef<Path>, name: impl Into<String>, stage: impl Into<Option<Stage>>) -> Self {
        self.stages.push((path.as_ref().into(), EntryRequest { name: name.into(), stage: stage.into() }));
        self
    }

    /// Defines a preprocessor macro. Every module is then checked anew, which the other ways to vary a shader avoid.
    #[must_use]
    pub fn define(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.defines.push((name.into(), value.into()));
        self
    }

    /// Links the module in a file, whose `export`s then stand for the shader's `extern` types, functions and constants.
    #[must_use]
    pub fn link(mut self, path: impl AsRef<Path>) -> Self {
        self.links.push(path.as_ref().into());
        self
    }

    /// Gives an `extern static const` its value. One in a namespace is named `outer::inner` or `outer.inner`.
    #[must_use]
    pub fn constant(mut self, name: impl Into<String>, value: impl Into<Constant>) -> Self {
        self.constants.push((name.into(), value.into()));
        self
    }

    /// Gives the next generic parameter of the module or its entry points an argument.
    #[must_use]
    pub fn type_argument(mut self, ty: impl Into<String>) -> Self {
        self.type_arguments.push(ty.into());
        self
    }

    /// Lets values of an interface type hold `ty`, which the host names by `id`.
    #[must_use]
    pub fn conformance(mut self, ty: impl Into<String>, interface: impl Into<String>, id: u32) -> Self {
        self.conformances.push(Conformance { ty: ty.into(), interface: interface.into(), id });
        self
    }

    /// The text of a module that exports the constants.
    pub(crate) fn constants_module(&self) -> String {
        let dotted = |name: &str| name.replace("::", ".");
        let mut text = String::new();
        for (index, (name, value)) in self.constants.iter().enumerate() {
            let name = dotted(name);
            if self.constants[index + 1..].iter().any(|(later, _)| dotted(later) == name) {
                continue;
            }
            let mut parts = name.rsplit('.');
            let (ty, value) = value.spelling();
            let declaration = format!("export static const {ty} {} = {value};", parts.next().unwrap_or_default());
            text += &parts.fold(declaration, |inner, namespace| format!("namespace {namespace} {{ {inner} }}"));
            text.push('\n');
        }
        text
    }
}

impl<P: AsRef<Path>> From<P> for Request {
    fn from(path: P) -> Self {
        Self::new(path)
    }
}
