//! Reads the macro's arguments into a `Build`. Each error points at the option that is wrong.

use proc_macro2::Span;
use slang_build::internal::{HAS_NAGA, HAS_SPIRV_TOOLS};
use slang_build::{
    Advanced, BufferLayout, Build, LanguageVersion, MatrixLayout, Pipeline, RegisterClass, Stage, Target, Variant,
    WgslDialect,
};
use syn::parse::{Parse, ParseStream};
use syn::{Error, Ident, LitInt, LitStr, Result, Token};

use crate::values::{call, choice, constant, list, number, text, two_texts};

const OPTIONS: &str = "targets, wgpu, ash, bevy, metal, bytemuck, glam, mint, derive, dir, file, source, exclude, \
                       include, entry_point, pipeline, define, link, constant, variants, conformance, matrix_layout, \
                       native_layouts, scalar_layout, buffer_layout, register_shift, spirv_minor_version, \
                       capability, language_version, allow_warning, deny_warning, deny_warnings, advanced, \
                       wgsl_dialect, debug_info, optimize, hot_reload";
const TARGETS: [(&str, Target); 7] = [
    ("spirv", Target::SpirV),
    ("wgsl", Target::Wgsl),
    ("msl", Target::Msl),
    ("hlsl", Target::Hlsl),
    ("glsl", Target::Glsl),
    ("glsl_es", Target::GlslEs),
    ("cpu", Target::Cpu),
];
const LANGUAGE_VERSIONS: [(&str, LanguageVersion); 3] =
    [("legacy", LanguageVersion::Legacy), ("v2025", LanguageVersion::V2025), ("v2026", LanguageVersion::V2026)];
const BUFFER_LAYOUTS: [(&str, BufferLayout); 5] = [
    ("portable", BufferLayout::Portable),
    ("native", BufferLayout::Native),
    ("scalar", BufferLayout::Scalar),
    ("direct3d", BufferLayout::Direct3D),
    ("c", BufferLayout::C),
];

pub struct Input {
    /// Where errors in the shader are shown: at the first argument.
    pub span: Span,
    pub build: Build,
}

impl Parse for Input {
    fn parse(input: ParseStream) -> Result<Self> {
        let span = input.span();
        let mut build = Build::new();
        let path = first_argument(input, &mut build)?;
        while !input.is_empty() {
            input.parse::<Token![,]>()?;
            if !input.is_empty() {
                option(input, path.as_deref(), &mut build)?;
            }
        }
        Ok(Self { span, build })
    }
}

/// Gives the path of the shader, if the argument is one.
fn first_argument(input: ParseStream, build: &mut Build) -> Result<Option<String>> {
    if let Some(path) = input.parse::<Option<LitStr>>()? {
        build.file(path.value());
        return Ok(Some(path.value()));
    }
    match input.fork().parse::<Ident>().map(|name| name.to_string()).as_deref() {
        Ok("dir" | "file") => option(input, None, build).map(|()| None),
        Ok("source") => {
            input.parse::<Ident>()?;
            let (path, source) = two_texts(input)?;
            build.source(&path, source);
            Ok(Some(path))
        }
        _ => Err(input.error("expected the path of a shader, `dir = \"path\"` or `source(\"name.slang\", \"text\")`")),
    }
}

fn needs_feature<T>(span: Span, feature: &str) -> Result<T> {
    Err(Error::new(span, format!("this needs the `{feature}` feature of slang-macros")))
}

fn option(input: ParseStream, path: Option<&str>, build: &mut Build) -> Result<()> {
    let name: Ident = input.parse()?;
    let value = || input.parse::<Token![=]>().map(|_| input);
    let own_path = || path.ok_or(Error::new(name.span(), "this is about the shader that the first argument names"));
    match name.to_string().as_str() {
        "ash" => build.ash(),
        "bevy" => build.bevy(),
        "metal" => build.metal(),
        "objc2_metal" => build.objc2_metal(),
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
        "variants" => build.variants(own_path()?, variants(value()?)?),
        "source" => two_texts(input).map(|(path, source)| build.source(path, source))?,
        "exclude" => build.exclude(text(value()?)?),
        "link" => build.link(text(value()?)?),
        "constant" => {
            call(input, |input| Ok((text(input)?, constant(input)?))).map(|(name, it)| build.constant(&name, it))?
        }
        "entry_point" => {
            let (first, second, stage) = call(input, entry_point)?;
            match second {
                Some(function) => build.entry_point(first, &function, stage),
                None => build.entry_point(own_path()?, &first, stage),
            }
        }
        "pipeline" => build.pipeline(call(input, pipeline)?),
        "register_shift" => {
            call(input, register_shift).map(|(class, by, space)| build.register_shift(class, by, space))?
        }
        "spirv_minor_version" => build.spirv_minor_version(number(value()?)?),
        "capability" => build.capability(&text(value()?)?),
        "language_version" => build.language_version(choice(value()?, &LANGUAGE_VERSIONS)?),
        "buffer_layout" => build.buffer_layout(choice(value()?, &BUFFER_LAYOUTS)?),
        "allow_warning" => build.allow_warning(call(input, number)?),
        "deny_warning" => build.deny_warning(call(input, number)?),
        "deny_warnings" => build.deny_warnings(),
        "advanced" => {
            let settings = call(input, |input| input.parse_terminated(advanced, Token![,]))?;
            build.advanced(|options| settings.into_iter().for_each(|set| set(options)))
        }
        "matrix_layout" => build.matrix_layout(choice(
            value()?,
            &[("column_major", MatrixLayout::ColumnMajor), ("row_major", MatrixLayout::RowMajor)],
        )?),
        "wgsl_dialect" => {
            build.wgsl_dialect(choice(value()?, &[("naga", WgslDialect::Naga), ("browser", WgslDialect::Browser)])?)
        }
        "define" => two_texts(input).map(|(name, value)| build.define(name, value))?,
        "derive" => call(input, text).map(|path| build.derive(path))?,
        "conformance" => {
            let (ty, interface, id) =
                call(input, |input| Ok((text(input)?, text(input)?, input.parse::<LitInt>()?.base10_parse()?)))?;
            build.conformance(&ty, &interface, id)
        }
        "wgpu" => {
            let version: LitInt = value()?.parse()?;
            match version.base10_parse()? {
                known @ 27..=31 => build.wgpu(known),
                _ => return Err(Error::new(version.span(), "there is glue for wgpu 27 to 31")),
            }
        }
        "export" | "export_rust" => {
            return Err(Error::new(name.span(), "only a build script can tell Cargo of this: use slang-build"));
        }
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

/// One or two strings, and perhaps a stage.
fn entry_point(input: ParseStream) -> Result<(String, Option<String>, Option<Stage>)> {
    let first = text(input)?;
    let second = input.peek(LitStr).then(|| text(input)).transpose()?;
    input.parse::<Option<Token![,]>>()?;
    let stage = |name: Ident| {
        Stage::from_name(&name.to_string()).ok_or(Error::new(name.span(), "expected a stage, such as `vertex`"))
    };
    Ok((first, second, input.parse::<Option<Ident>>()?.map(stage).transpose()?))
}

/// Its name, and then `stage("file", "entry")` for each stage, `variants = [..]` and `trim_shared_blocks`.
fn pipeline(input: ParseStream) -> Result<Pipeline> {
    let mut pipeline = Pipeline::new(text(input)?);
    input.parse::<Option<Token![,]>>()?;
    while !input.is_empty() {
        let name: Ident = input.parse()?;
        pipeline = match name.to_string().as_str() {
            "stage" => match call(input, entry_point)? {
                (file, Some(function), Some(stage)) => pipeline.stage_as(file, &function, stage),
                (file, Some(function), None) => pipeline.stage(file, &function),
                _ => return Err(Error::new(name.span(), "expected a file and an entry point")),
            },
            "variants" => pipeline.variants(input.parse::<Token![=]>().and_then(|_| variants(input))?),
            "trim_shared_blocks" => pipeline.trim_shared_blocks(),
            _ => return Err(Error::new(name.span(), "expected `stage`, `variants` or `trim_shared_blocks`")),
        };
        input.parse::<Option<Token![,]>>()?;
    }
    Ok(pipeline)
}

/// `t, 10` for all spaces, or `t, 10, 1` for one.
fn register_shift(input: ParseStream) -> Result<(RegisterClass, i32, Option<u32>)> {
    use RegisterClass::{B, S, T, U};
    let class = choice(input, &[("b", B), ("t", T), ("u", U), ("s", S)])?;
    input.parse::<Token![,]>()?;
    let by = number(input)?;
    let space = input.parse::<Option<Token![,]>>()?.map(|_| number(input));
    Ok((class, by, space.transpose()?))
}

type Setting = Box<dyn FnOnce(&mut Advanced)>;

/// The name of a field of [`Advanced`] that is a `bool`, or `bindless_space = n`, or `globals_slot(binding, set)`.
fn advanced(input: ParseStream) -> Result<Setting> {
    let name: Ident = input.parse()?;
    macro_rules! switches {
        ($($field:ident),*) => {$(
            if name == stringify!($field) {
                return Ok(Box::new(|options| options.$field = true));
            }
        )*};
    }
    switches!(unscoped_enums, disable_short_circuit, zero_initialize, msvc_bit_fields, ignore_capabilities);
    switches!(restrictive_capabilities, invert_y, std430_byte_buffers, direct3d_position_w, preserve_parameters);
    switches!(unknown_image_formats, layout_is_for_vulkan, blocks_share_registers);
    if name == "bindless_space" {
        input.parse::<Token![=]>()?;
        let space = number(input)?;
        Ok(Box::new(move |options| options.bindless_space = space))
    } else if name == "globals_slot" {
        let (index, _, space) = call(input, |input| Ok((number(input)?, input.parse::<Token![,]>()?, number(input)?)))?;
        Ok(Box::new(move |options| options.globals_slot = Some(slang_build::Slot { index, space })))
    } else {
        Err(Error::new(name.span(), "expected a field of `slang_build::Advanced`, such as `invert_y`"))
    }
}

/// A list, or the product of lists with `*` between them.
fn variants(input: ParseStream) -> Result<Vec<Variant>> {
    let mut lists = vec![list(input, variant)?];
    while input.parse::<Option<Token![*]>>()?.is_some() {
        lists.push(list(input, variant)?);
    }
    Ok(Variant::product(lists))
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
                "link" => Ok(variant.link(text(input)?)),
                "conformance" => Ok(variant.conformance(&text(input)?, &text(input)?, number(input)?)),
                _ => Err(Error::new(
                    name.span(),
                    "expected `define`, `constant`, `link`, `type_argument` or `conformance`",
                )),
            })?;
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(variant)
    })
}
