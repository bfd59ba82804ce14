//! The compiler as a library: sources from memory, a variant, reflection and diagnostics.

use slang_compiler::{Compiler, Error, NoFiles, Options, Request, Target};

const LIGHTS: &str = "struct Light { float3 color; float range; }";
const PAINT: &str = r#"
import lights;
namespace quality { extern static const int steps; }
ConstantBuffer<Light> light;

[shader("fragment")]
float4 paint(float distance : DISTANCE) : SV_Target
{
    float share = floor(saturate(1 - distance / light.range) * quality::steps) / quality::steps;
    return float4(light.color * share, 1);
}"#;

fn main() -> Result<(), Error> {
    let mut compiler = Compiler::with_files(Options::default(), NoFiles);
    compiler.add_source("lights.slang", LIGHTS);
    compiler.add_source("paint.slang", PAINT);
    let shader = compiler.compile(Request::new("paint.slang").constant("quality::steps", 4), Target::Wgsl)?;
    println!("{}", shader.code().as_text().unwrap_or_default());

    let reflection = shader.reflection();
    for binding in &reflection.bindings {
        println!("{} is at {:?}", binding.name, binding.slot);
        for field in reflection.struct_in(&binding.ty).into_iter().flat_map(|contents| &contents.fields) {
            println!("    {}: {} at byte {}", field.name, reflection.type_name(&field.ty), field.offset);
        }
    }

    compiler.add_source("lights.slang", LIGHTS.replace("float3 color", "float3 colour"));
    if let Err(error) = compiler.check("paint.slang") {
        for diagnostic in error.diagnostics() {
            println!("{:?}: {} {:?}", diagnostic.location(), diagnostic.message(), diagnostic.help());
        }
    }
    Ok(())
}
