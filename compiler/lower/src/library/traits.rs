//! What the library's attributes say of a function. `docs/contributing/library.md` describes them.

use super::LibraryOp;
use slang_base::Symbol;
use slang_base::lists::*;
use slang_ir::{Role, Scalar, Stage, Target};
use slang_syntax::ast;

#[derive(Default)]
pub(crate) struct Traits {
    pub operation: Option<LibraryOp>,
    /// Those of one target. The first that fits is the one.
    pub spellings: Vec<Spelling>,
    pub role: Option<Role>,
    pub has_effects: bool,
    /// Empty if any stage will do.
    pub stages: Vec<Stage>,
    /// The targets whose spelling would not take a `double`, or would narrow it.
    pub lacks_double: Vec<Target>,
    pub lacks_single_elements: bool,
    /// It is linear, and GPUs have it only for `float`.
    pub is_single_precision: bool,
}

/// How a target writes a function.
#[derive(Clone)]
pub(crate) struct Spelling {
    pub text: Symbol,
    /// What the first parameter must be made of; empty if it may be anything.
    pub elements: Vec<Scalar>,
    /// An element-wise function that the target has for scalars alone.
    pub is_scalar_only: bool,
}

const GPUS: [Target; 5] = [Target::SpirV, Target::Wgsl, Target::Msl, Target::Hlsl, Target::Glsl];
const TARGETS: [Target; 6] = [Target::SpirV, Target::Wgsl, Target::Msl, Target::Hlsl, Target::Glsl, Target::Cpp];

/// An attribute's argument, if it is a string or a bare word.
pub(crate) fn text_arg(attribute: &ast::Attribute, index: usize) -> Option<&str> {
    match &attribute.args.get(index)?.kind {
        ast::ExprKind::String(text) => Some(text),
        ast::ExprKind::Name(word) => Some(word.as_str()),
        _ => None,
    }
}

impl Traits {
    /// The error is the name of an attribute that is unknown, or has an argument that is.
    pub fn read(syntax: &ast::Decl, target: Target) -> Result<Traits, Symbol> {
        let mut traits = Traits::default();
        for attribute in &syntax.attributes {
            traits.add(attribute, target).ok_or(attribute.name.symbol)?;
        }
        Ok(traits)
    }

    fn add(&mut self, attribute: &ast::Attribute, target: Target) -> Option<()> {
        let Some(name) = attribute.name.symbol.as_str().strip_prefix("__") else { return Some(()) };
        let first = text_arg(attribute, 0);
        match name {
            "on" if is_among(target, first?)? => self.spellings.push(Spelling::read(attribute)?),
            "on" => {}
            "op" => self.operation = Some(LibraryOp::read(attribute)?),
            "role" => self.role = Some(Role::from_name(first?)?),
            "effects" => self.has_effects = true,
            "stages" => self.stages = first?.split(' ').try_mapped(Stage::from_name)?,
            "no_double" => {
                self.lacks_double = first.map_or(Some(GPUS.into()), |name| Some(vec![target_named(name)?]))?
            }
            "no_single_elements" => self.lacks_single_elements = true,
            "single" => self.is_single_precision = true,
            // These are for the checker, or are about types.
            "elementwise" | "partials" | "formats" | "implicit_conversion" | "type" => {}
            _ => return None,
        }
        Some(())
    }
}

impl Spelling {
    fn read(attribute: &ast::Attribute) -> Option<Spelling> {
        let text = Symbol::new(text_arg(attribute, 1)?);
        let is_scalar_only = text_arg(attribute, 0)?.split(' ').any(|word| word == "scalar");
        let mut spelling = Spelling { text, elements: Vec::new(), is_scalar_only };
        for kind in text_arg(attribute, 2).into_iter().flat_map(|kinds| kinds.split(' ')) {
            let known = spelling.elements.len();
            spelling.elements.push_all(Scalar::ALL.into_iter().filter(|&scalar| is_of_kind(scalar, kind)));
            if spelling.elements.len() == known {
                return None;
            }
        }
        Some(spelling)
    }

    pub fn fits(&self, element: Option<Scalar>) -> bool {
        self.elements.is_empty() || element.is_some_and(|element| self.elements.contains(&element))
    }
}

/// Whether the words of `[__on]` take in this target. `None` if one of them is unknown.
fn is_among(target: Target, words: &str) -> Option<bool> {
    let mut is_among = false;
    for word in words.split(' ') {
        is_among |= match word {
            "scalar" => false,
            "text" => target != Target::SpirV,
            _ => target_named(word)? == target,
        };
    }
    Some(is_among)
}

fn target_named(name: &str) -> Option<Target> {
    TARGETS.iter().copied().find(|target| target.name() == name)
}

fn is_of_kind(scalar: Scalar, kind: &str) -> bool {
    match kind {
        "float" => scalar.is_float(),
        "signed" => scalar.is_signed(),
        "unsigned" => scalar.is_unsigned(),
        "float32_t" => scalar == Scalar::F32,
        _ => scalar.name() == kind,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::LibraryType;
    use slang_ir::{CallShape, GenericArg, Intrinsic};
    use slang_sema::{Options, Program};

    /// A compilation reads only the declarations that it uses.
    #[test]
    fn every_attribute_of_the_library_is_understood() {
        let mut program = Program::new(Options::default(), Box::new(slang_syntax::DiskFiles));
        program.check_library();
        let mut spellings = 0;
        for id in program.decls.handles() {
            let name = program.decls[id].name;
            let syntax = program.decls[id].syntax.clone();

            if let Some(attribute) = syntax.attribute("__type") {
                assert!(LibraryType::read(attribute).is_some(), "`[__type]` on `{name}`");
            }
            for target in TARGETS {
                let traits =
                    Traits::read(&syntax, target).unwrap_or_else(|attribute| panic!("`[{attribute}]` on `{name}`"));
                for spelling in &traits.spellings {
                    let argument_count = program.signature(id).params.len();
                    let generic_args = vec![GenericArg::Int(0); program.decls[id].params.len()];

                    let shape = CallShape { target, argument_count, element: None, generic_args: &generic_args };
                    Intrinsic::parse(spelling.text.as_str(), shape).unwrap_or_else(|why| panic!("`{name}`: {why}"));
                    spellings += 1;
                }
            }
        }
        assert!(spellings > 1000);
    }

    #[test]
    fn an_unknown_tag_is_refused() {
        let attributes =
            [r#"__op("atomic_nand")"#, r#"__on("spriv", "f")"#, r#"__on("glsl", "f", "real")"#, "__efects"];
        for attribute in attributes {
            let source = format!("[{attribute}] void f();").leak();
            let declared = slang_syntax::parse_library(source, &mut Default::default());
            assert!(Traits::read(&declared[0], Target::Glsl).is_err(), "{attribute}");
        }
    }
}
