//! One of several builds of a shader.

/// One of several builds of a shader: see [`Build::variants`](crate::Build::variants).
#[derive(Clone, Debug)]
pub struct Variant {
    pub(crate) name: String,
    pub(crate) defines: Vec<(String, String)>,
    /// The text of a module that exports the link-time constants.
    pub(crate) exports: String,
    pub(crate) type_arguments: Vec<String>,
}

/// The value of a link-time constant, made from a `bool`, `i32`, `u32` or `f32`.
#[derive(Clone, Debug)]
pub struct Constant {
    ty: &'static str,
    value: String,
}

macro_rules! constants {
    ($($rust:ty => $slang:literal),*) => {$(
        impl From<$rust> for Constant {
            fn from(value: $rust) -> Self {
                Self { ty: $slang, value: format!("{value:?}") }
            }
        }
    )*};
}
constants!(bool => "bool", i32 => "int", u32 => "uint", f32 => "float");

impl Variant {
    /// A variant whose module, and whose case of the enum, is named after `name`.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), defines: Vec::new(), exports: String::new(), type_arguments: Vec::new() }
    }

    /// Defines a preprocessor macro. The shader is then checked anew, which the other two ways avoid.
    #[must_use]
    pub fn define(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.defines.push((name.into(), value.into()));
        self
    }

    /// Gives an `extern static const` its value.
    #[must_use]
    pub fn constant(mut self, name: &str, value: impl Into<Constant>) -> Self {
        let Constant { ty, value } = value.into();
        self.exports += &format!("export static const {ty} {name} = {ty}({value});\n");
        self
    }

    /// Gives the next generic parameter of the module or its entry points an argument.
    #[must_use]
    pub fn type_argument(mut self, ty: impl Into<String>) -> Self {
        self.type_arguments.push(ty.into());
        self
    }
}
