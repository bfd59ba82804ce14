//! What a module is compiled for.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    SpirV,
    Wgsl,
    Msl,
    Hlsl,
    Glsl,
    Cpp,
}

impl Target {
    pub const ALL: [Target; 6] = [Target::SpirV, Target::Wgsl, Target::Msl, Target::Hlsl, Target::Glsl, Target::Cpp];

    /// Of SPIR-V 1, where no profile names one.
    pub const DEFAULT_SPIRV_MINOR_VERSION: u8 = 5;

    /// Whether its language has the stage. C++ leaves that to its back end, since a module may be built for its
    /// compute kernels alone.
    pub fn has_stage(self, stage: Stage) -> bool {
        let is_everywhere = matches!(stage, Stage::Vertex | Stage::Fragment) || stage.has_workgroups();
        match self {
            Target::Msl => is_everywhere,
            Target::Wgsl => {
                is_everywhere || stage.is_ray_tracing() && !matches!(stage, Stage::Intersection | Stage::Callable)
            }
            _ => true,
        }
    }

    /// The target's name in `__target_switch` and in the library's spellings.
    pub fn name(self) -> &'static str {
        match self {
            Target::SpirV => "spirv",
            Target::Wgsl => "wgsl",
            Target::Msl => "metal",
            Target::Hlsl => "hlsl",
            Target::Glsl => "glsl",
            Target::Cpp => "cpp",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Vertex,
    Hull,
    Domain,
    Geometry,
    Fragment,
    Compute,
    Task,
    Mesh,
    RayGeneration,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
}

impl Stage {
    /// In the order of the cases.
    pub const ALL: [Stage; 14] = {
        use Stage::*;
        [
            Vertex,
            Hull,
            Domain,
            Geometry,
            Fragment,
            Compute,
            Task,
            Mesh,
            RayGeneration,
            Intersection,
            AnyHit,
            ClosestHit,
            Miss,
            Callable,
        ]
    };

    /// Each stage's usual name comes before its other names.
    const NAMES: [(&'static str, Stage); 19] = [
        ("vertex", Stage::Vertex),
        ("hull", Stage::Hull),
        ("domain", Stage::Domain),
        ("geometry", Stage::Geometry),
        ("fragment", Stage::Fragment),
        ("compute", Stage::Compute),
        ("amplification", Stage::Task),
        ("mesh", Stage::Mesh),
        ("raygeneration", Stage::RayGeneration),
        ("intersection", Stage::Intersection),
        ("anyhit", Stage::AnyHit),
        ("closesthit", Stage::ClosestHit),
        ("miss", Stage::Miss),
        ("callable", Stage::Callable),
        ("pixel", Stage::Fragment),
        ("task", Stage::Task),
        ("raygen", Stage::RayGeneration),
        ("tesscontrol", Stage::Hull),
        ("tesseval", Stage::Domain),
    ];

    pub const COUNT: usize = Stage::Callable as usize + 1;

    /// The reverse of `stage as usize`.
    pub fn at(index: usize) -> Stage {
        Self::NAMES[index].1
    }

    pub fn from_name(name: &str) -> Option<Stage> {
        Self::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, stage)| stage)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    pub fn is_ray_tracing(self) -> bool {
        self as u8 >= Stage::RayGeneration as u8
    }

    pub fn has_workgroups(self) -> bool {
        matches!(self, Stage::Compute | Stage::Task | Stage::Mesh)
    }
}
