//! Stages that a build puts together.

use std::path::{Path, PathBuf};

use slang_base::lists::*;
use slang_compiler::{EntryRequest, Stage};

use crate::Variant;

/// Entry points, from any files, that make one pipeline: see [`Build::pipeline`](crate::Build::pipeline).
///
/// ```
/// use slang_build::{Build, Pipeline};
///
/// let cutout = Pipeline::new("cutout").stage("shaders/mesh.slang", "place").stage("shaders/leaves.slang", "clip");
/// Build::new().pipeline(cutout).wgpu(30);
/// ```
#[derive(Clone, Debug)]
pub struct Pipeline {
    pub(crate) name: String,
    pub(crate) stages: Vec<(PathBuf, EntryRequest)>,
    pub(crate) variants: Vec<Variant>,
    pub(crate) trims_shared_blocks: bool,
}

impl Pipeline {
    /// A pipeline with no stages yet, whose module is named after `name`.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), stages: Vec::new(), variants: Vec::new(), trims_shared_blocks: false }
    }

    /// Adds an entry point of a file. The order does not matter.
    #[must_use]
    pub fn stage(mut self, path: impl AsRef<Path>, entry_point: &str) -> Self {
        self.stages.push((path.as_ref().into(), EntryRequest::named(entry_point)));
        self
    }

    /// Adds a function whose attributes do not give its stage.
    #[must_use]
    pub fn stage_as(mut self, path: impl AsRef<Path>, function: &str, stage: Stage) -> Self {
        self.stages.push((path.as_ref().into(), EntryRequest { name: function.into(), stage: Some(stage) }));
        self
    }

    /// Builds it several times, as [`Build::variants`](crate::Build::variants) does a file.
    #[must_use]
    pub fn variants(mut self, variants: impl IntoIterator<Item = Variant>) -> Self {
        self.variants.push_all(variants);
        self
    }

    /// Binds only what it uses of shared blocks too, which then have types of their own here. A shadow pass needs
    /// that if the block with the light's matrix also holds the map that the pass draws into.
    #[must_use]
    pub fn trim_shared_blocks(mut self) -> Self {
        self.trims_shared_blocks = true;
        self
    }
}
