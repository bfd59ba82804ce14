//! One of several builds of a shader.

use std::path::Path;

use slang_base::lists::*;
use slang_compiler::{Constant, Request};

/// One of several builds of a shader: see [`Build::variants`](crate::Build::variants).
#[derive(Clone, Debug)]
pub struct Variant {
    pub(crate) name: String,
    /// What it adds to the shader's own request. It has no path.
    pub(crate) request: Request,
}

impl Variant {
    /// A variant whose module, and whose case of the enum, is named after `name`.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), request: Request::default() }
    }

    /// Every way to take one variant from each list. Their names are joined with `_`.
    ///
    /// ```
    /// use slang_build::Variant;
    ///
    /// let materials = ["Painted", "Metal"].map(|ty| Variant::new(ty).type_argument(ty));
    /// let shadows = [("lit", false), ("shadowed", true)].map(|(name, on)| Variant::new(name).constant("shadows", on));
    /// // The modules `painted_lit`, `painted_shadowed`, `metal_lit` and `metal_shadowed`.
    /// assert_eq!(Variant::product([materials, shadows]).len(), 4);
    /// ```
    pub fn product(lists: impl IntoIterator<Item = impl IntoIterator<Item = Variant>>) -> Vec<Variant> {
        let combine = |firsts: Vec<Variant>, seconds: Vec<Variant>| {
            firsts.iter().flat_mapped(|first| seconds.iter().map(|second| first.and(second)))
        };
        lists.into_iter().map(Vec::from_iter).reduce(combine).unwrap_or_default()
    }

    fn and(&self, other: &Self) -> Self {
        Self { name: format!("{}_{}", self.name, other.name), request: other.added_to(self.request.clone()) }
    }

    /// The variant's constants and links take the place of any that the request has for the same things.
    pub(crate) fn added_to(&self, mut request: Request) -> Request {
        let own = self.request.clone();
        request.defines.extend(own.defines);
        request.links.splice(0..0, own.links);
        request.constants.extend(own.constants);
        request.type_arguments.extend(own.type_arguments);
        request.conformances.extend(own.conformances);
        request
    }

    fn with(self, change: impl FnOnce(Request) -> Request) -> Self {
        Self { request: change(self.request), ..self }
    }

    /// Defines a preprocessor macro. The shader is then checked anew, which the other ways avoid.
    #[must_use]
    pub fn define(self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.with(|request| request.define(name, value))
    }

    /// Gives an `extern static const` its value. One in a namespace is named `outer::inner`.
    #[must_use]
    pub fn constant(self, name: &str, value: impl Into<Constant>) -> Self {
        self.with(|request| request.constant(name, value))
    }

    /// Links the module in a file, whose `export`s then stand for the shader's `extern` types, functions and constants.
    #[must_use]
    pub fn link(self, path: impl AsRef<Path>) -> Self {
        self.with(|request| request.link(path))
    }

    /// Gives the next generic parameter of the module or its entry points an argument.
    #[must_use]
    pub fn type_argument(self, ty: impl Into<String>) -> Self {
        self.with(|request| request.type_argument(ty))
    }

    /// Lets values of an interface type hold `ty`, which the host names by `id`.
    #[must_use]
    pub fn conformance(self, ty: &str, interface: &str, id: u32) -> Self {
        self.with(|request| request.conformance(ty, interface, id))
    }
}
