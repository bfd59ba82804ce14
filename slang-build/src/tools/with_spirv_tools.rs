//! Validates and optimises SPIR-V with SPIRV-Tools.

use slang_compiler::Blame;
use spirv_tools::TargetEnv;
use spirv_tools::opt::Optimizer;
use spirv_tools::val::{Validator, ValidatorOptions};

use super::Refusal;
use crate::config::Config;
use crate::model::Artifact;

pub fn finish(config: &Config, artifact: &mut Artifact) -> Result<(), Refusal> {
    let refuse =
        |error: spirv_tools::Error| Refusal(Blame::EntryPoint(0), format!("SPIRV-Tools refuses this shader: {error}"));
    // Pointers use the scalar layout whatever buffers do.
    let options = ValidatorOptions { scalar_block_layout: true, ..ValidatorOptions::default() };
    let environment = Some(TargetEnv::Vulkan_1_3);
    spirv_tools::val::create(environment).validate(&artifact.words, Some(options.clone())).map_err(refuse)?;
    if config.optimize {
        let mut optimizer = spirv_tools::opt::create(environment);
        optimizer.register_performance_passes();
        let keeping = spirv_tools::opt::Options {
            validator_options: Some(options),
            preserve_bindings: true,
            preserve_spec_constants: true,
            ..Default::default()
        };
        artifact.words =
            optimizer.optimize(&artifact.words, &mut |_| {}, Some(keeping)).map_err(refuse)?.as_words().to_vec();
    }
    Ok(())
}
