//! Compiles a [Slang](https://shader-slang.org) shader into a Rust module, with no build script.

#![warn(missing_docs)]

mod options;
mod rustc;
mod values;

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
/// | `name` | `ash`, `bevy`, `metal`, `bytemuck`, `glam`, `mint`, `native_layouts`, `scalar_layout`, `deny_warnings`, `debug_info`, `optimize`, `hot_reload` |
/// | `name = value` | `wgpu = 31`, `include = "path"`, `dir = "path"`, `file = "path"`, `exclude = "path"`, `link = "path"`, `capability = "name"`, `spirv_minor_version = 4`, `language_version = v2026`, `buffer_layout = c`, `matrix_layout = row_major`, `wgsl_dialect = browser` |
/// | `targets = [..]` | `spirv`, `wgsl`, `msl`, `hlsl`, `glsl`, `glsl_es` |
/// | `name(..)` | `define("N", "4")`, `constant("gfx::flipY", true)`, `conformance("Gold", "IMaterial", 1)`, `entry_point("main", vertex)`, `register_shift(t, 10)`, `allow_warning(30081)`, `deny_warning(30081)`, `derive("Eq")`, `advanced(invert_y)` |
/// | `variants = [..]` | `fast(define("N", "1"), constant("SHADOWS", false), type_argument("Gold"), link("fast.slang"))`; `[..] * [..]` is a product |
///
/// In place of the path, `source("name.slang", "text")` gives the shader itself.
///
/// With a `dir`, or more than one file, it expands to what a build script would write: a module for each file, and
/// `support`. Those shaders share their types, and the first argument may be left out.
#[proc_macro]
pub fn include_shader(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    syn::parse(input).and_then(expand).unwrap_or_else(syn::Error::into_compile_error).into()
}

fn expand(options::Input { span, build }: options::Input) -> syn::Result<TokenStream> {
    let site = rustc::site().ok_or(syn::Error::new(span, "this macro needs Cargo to run it"))?;
    let generated = slang_build::internal::generate(&build, &site);

    // A file is watched only if rustc itself reads it.
    let files = generated.files.iter().filter(|file| file.is_file()).filter_map(|file| file.to_str());
    let mut output = quote!(#(const _: &[u8] = ::core::include_bytes!(#files);)*);
    // The use of something deprecated is the one warning that a macro can cause on stable Rust.
    output.extend(generated.warnings.iter().map(|warning| {
        quote_spanned! {span=>
            const _: () = {
                #[deprecated(note = #warning)]
                const SHADER_WARNING: () = ();
                SHADER_WARNING
            };
        }
    }));
    output.extend(generated.code.parse::<TokenStream>()?);
    output.extend(generated.messages().map(|error| quote_spanned!(span=> ::core::compile_error!(#error);)));
    Ok(output)
}
