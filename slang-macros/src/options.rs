//! Reads the macro's arguments into a `Build`. Each error points at the option that is wrong.

use proc_macro2::Span;
use slang_build::internal::{HAS_NAGA, HAS_SPIRV_TOOLS};
use slang_build::{Build, Constant, MatrixLayout, Target, Variant, WgslDialect};
use syn::parse::{Parse, ParseStream};
use syn::{Error, Ident, Lit, LitInt, LitStr, Result, Token};

const OPTIONS: &str = "targets, wgpu, ash, metal, bytemuck, glam, mint, dir, file, include, define, variants, \
                       conformance, matrix_layout, native_layouts, scalar_layout, wgsl_dialect, debug_info, \
                       optimize, hot_reload, derive";
const TARGETS: [(&str, Target); 7] = [
    ("spirv", Target::SpirV),
    ("wgsl", Target::Wgsl),
    ("msl", Target::Msl),
    ("hlsl", Target::Hlsl),
    ("glsl", Target::Glsl),
    ("glsl_es", Target::GlslEs),
    ("cpu", Target::Cpu),
];

pub struct Input {
    /// Where errors in the shader are shown: at the first argument.
    pub span: Span,
    pub build: Build,
}

impl Parse for Input {
    fn parse(input: ParseStream) -> Result<Self> {
        let (span, mut build) = (input.span(), Build::new());
        let path = input.parse::<Option<LitStr>>()?.map(|path| path.value());
        let starts_with_source = || input.fork().parse::<Ident>().is_ok_and(|name| name == "dir" || name == "file");
        match &path {
            Some(path) => _ = build.file(path),
            None if starts_with_source() => option(input, None, &mut build)?,
            None => return Err(input.error("expected the path of a shader, or `dir = \"path\"`")),
        }
        while !input.is_empty() {
            input.parse::<Token![,]>()?;
            if !input.is_empty() {
                option(input, path.as_deref(), &mut build)?;
            }
        }
        Ok(Self { span, build })
    }
}

fn needs_feature<T>(span: Span, feature: &str) -> Result<T> {
    Err(Error::new(span, format!("this needs the `{feature}` feature of slang-macros")))
}

fn option(input: ParseStream, path: Option<&str>, build: &mut Build) -> Result<()> {
    let name: Ident = input.parse()?;
    let value = || input.parse::<Token![=]>().map(|_| input);
    match name.to_string().as_str() {
        "ash" => build.ash(),
        "metal" => build.metal(),
        "bytemuck" => build.bytemuck(),
        "glam" => build.glam(),
        "mint" => build.mint(),
        "native_layouts" => build.native_layouts(),
        "scalar_layout" => build.scalar_layout(),
        "debug_info" => build.debug_info(),
        "optimize" if !HAS_SPIRV_TOOLS => return needs_feature(name.span(), "spirv-tools"),
        "optimize" => build.optimize(),
        "hot_reload" => build.hot_reload(),
        "dir" => build.dir(text(value()?)?),
        "file" => build.file(text(value()?)?),
        "include" => build.include(text(value()?)?),
        "targets" => build.targets(list(value()?, target)?),
        "variants" => {
            let path =
                path.ok_or(Error::new(name.span(), "variants are of the shader that the first argument names"))?;
            build.variants(path, list(value()?, variant)?)
        }
        "matrix_layout" => build.matrix_layout(choice(
            value()?,
            &[("column_major", MatrixLayout::ColumnMajor), ("row_major", MatrixLayout::RowMajor)],
        )?),
        "wgsl_dialect" => {
            build.wgsl_dialect(choice(value()?, &[("naga", WgslDialect::Naga), ("browser", WgslDialect::Browser)])?)
        }
        "define" => {
            call(input, |input| Ok((text(input)?, text(input)?))).map(|(name, value)| build.define(name, value))?
        }
        "derive" => call(input, text).map(|path| build.derive(path))?,
        "conformance" => {
            let (ty, interface, id) =
                call(input, |input| Ok((text(input)?, text(input)?, input.parse::<LitInt>()?.base10_parse()?)))?;
            build.conformance(&ty, &interface, id)
        }
        "wgpu" => {
            let version: LitInt = value()?.parse()?;
            match version.base10_parse()? {
                known @ (30 | 31) => build.wgpu(known),
                _ => return Err(Error::new(version.span(), "there is glue for wgpu 30 and 31")),
            }
        }
        "export" => return Err(Error::new(name.span(), "only a build script can tell Cargo of this: use slang-build")),
        "output" => return Err(Error::new(name.span(), "the macro writes no file: put it in a module of your own")),
        _ => return Err(Error::new(name.span(), format!("unknown option `{name}`; the options are {OPTIONS}"))),
    };
    Ok(())
}

fn target(input: ParseStream) -> Result<Target> {
    let span = input.span();
    match choice(input, &TARGETS)? {
        Target::Cpu => Err(Error::new(span, "a macro cannot link C++: use slang-build in build.rs for the CPU target")),
        Target::GlslEs if !HAS_NAGA => needs_feature(span, "naga"),
        target => Ok(target),
    }
}

fn variant(input: ParseStream) -> Result<Variant> {
    let mut variant = Variant::new(input.parse::<Ident>()?.to_string());
    if !input.peek(syn::token::Paren) {
        return Ok(variant);
    }
    call(input, |input| {
        while !input.is_empty() {
            let name: Ident = input.parse()?;
            variant = call(input, |input| match name.to_string().as_str() {
                "define" => Ok(variant.define(text(input)?, text(input)?)),
                "constant" => Ok(variant.constant(&text(input)?, constant(input)?)),
                "type_argument" => Ok(variant.type_argument(text(input)?)),
                _ => Err(Error::new(name.span(), "expected `define`, `constant` or `type_argument`")),
            })?;
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(variant)
    })
}

fn constant(input: ParseStream) -> Result<Constant> {
    Ok(match input.parse()? {
        Lit::Bool(value) => value.value.into(),
        Lit::Int(value) if value.suffix() == "u32" => value.base10_parse::<u32>()?.into(),
        Lit::Int(value) => value.base10_parse::<i32>()?.into(),
        Lit::Float(value) => value.base10_parse::<f32>()?.into(),
        other => return Err(Error::new(other.span(), "expected a number, `true` or `false`")),
    })
}

/// A string, and the comma after it if another string or value follows within a call.
fn text(input: ParseStream) -> Result<String> {
    let text = input.parse::<LitStr>()?.value();
    if input.peek(Token![,]) && (input.peek2(Lit) || input.peek2(Token![-])) {
        input.parse::<Token![,]>()?;
    }
    Ok(text)
}

fn choice<T: Copy>(input: ParseStream, choices: &[(&str, T)]) -> Result<T> {
    let name: Ident = input.parse()?;
    let names = || choices.iter().map(|(known, _)| *known).collect::<Vec<_>>().join(", ");
    let found = choices.iter().find(|(known, _)| name == known).map(|(_, value)| *value);
    found.ok_or_else(|| Error::new(name.span(), format!("expected one of {}", names())))
}

fn call<T>(input: ParseStream, arguments: impl FnOnce(ParseStream) -> Result<T>) -> Result<T> {
    let content;
    syn::parenthesized!(content in input);
    arguments(&content)
}

fn list<T>(input: ParseStream, item: fn(ParseStream) -> Result<T>) -> Result<Vec<T>> {
    let content;
    syn::bracketed!(content in input);
    Ok(content.parse_terminated(item, Token![,])?.into_iter().collect())
}
