//! Compiles a [Slang](https://shader-slang.org) shader into a Rust module, with no build script.

#![warn(missing_docs)]

mod options;

use std::path::{Path, PathBuf};

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

/// Expands to `pub mod name { .. }`, with the items that `slang-build` generates for the file.
///
/// ```text
/// slang_macros::include_shader!("shaders/mesh.slang", targets = [spirv, wgsl], wgpu = 31);
/// ```
///
/// The path is relative to the crate's `Cargo.toml`. Each option is the method of `slang_build::Build` of that name:
///
/// | Form | Options |
/// | --- | --- |
/// | `name` | `ash`, `metal`, `bytemuck`, `glam`, `mint`, `native_layouts`, `scalar_layout`, `debug_info`, `optimize`, `hot_reload` |
/// | `name = value` | `wgpu = 31`, `include = "dir"`, `matrix_layout = row_major`, `wgsl_dialect = browser` |
/// | `targets = [..]` | `spirv`, `wgsl`, `msl`, `hlsl`, `glsl`, `glsl_es` |
/// | `name(..)` | `define("N", "4")`, `conformance("Gold", "IMaterial", 1)` |
/// | `variants = [..]` | `fast(define("N", "1"), constant("SHADOWS", false), type_argument("Gold"))` |
#[proc_macro]
pub fn include_shader(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    syn::parse(input).and_then(expand).unwrap_or_else(syn::Error::into_compile_error).into()
}

fn expand(options::Input { path, build }: options::Input) -> syn::Result<TokenStream> {
    let span = path.span();
    let root =
        std::env::var_os("CARGO_MANIFEST_DIR").ok_or(syn::Error::new(span, "this macro needs Cargo to run it"))?;
    let compiler = format!("{:?}", rustc_argument("--extern", "slang_macros=").map(|own| own.metadata()?.modified()));
    let generated = build.generate(Path::new(&root), cache_folder().map(|folder| (folder, compiler.as_str())), true);

    // A file is watched only if rustc itself reads it.
    let files = generated.files.iter().filter(|file| file.is_file()).filter_map(|file| file.to_str());
    let mut output = quote!(#(const _: &[u8] = ::core::include_bytes!(#files);)*);
    // The use of something deprecated is the one warning that a macro can cause on stable Rust.
    output.extend(generated.warnings.iter().map(|warning| {
        quote_spanned!(span=> const _: () = { #[deprecated(note = #warning)] const SHADER_WARNING: () = (); SHADER_WARNING };)
    }));
    if generated.errors.is_empty() {
        output.extend(generated.code.parse::<TokenStream>()?);
    }
    let errors = generated.errors.iter().map(|error| error.to_string().replacen("error", "slang", 1));
    output.extend(errors.map(|error| quote_spanned!(span=> ::core::compile_error!(#error);)));
    Ok(output)
}

/// The path in the argument that follows `flag` on rustc's command line and starts with `prefix`.
fn rustc_argument(flag: &str, prefix: &str) -> Option<PathBuf> {
    let arguments: Vec<_> = std::env::args_os().collect();
    arguments
        .windows(2)
        .filter(|pair| pair[0] == flag)
        .find_map(|pair| pair[1].to_str()?.strip_prefix(prefix).map(PathBuf::from))
}

/// Within Cargo's target folder. An editor runs the macro without rustc, and so may have none.
fn cache_folder() -> Option<PathBuf> {
    let folder = rustc_argument("--out-dir", "").or_else(|| std::env::var_os("OUT_DIR").map(PathBuf::from))?;
    Some(folder.join("slang-cache"))
}
