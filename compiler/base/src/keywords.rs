//! The closed sets of words that attributes take. The checker reads them, and the IR carries them.

/// Declares an enum whose cases each have one spelling in the source.
macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident { $($(#[$case_doc:meta])* $case:ident $spelling:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$case_doc])* $case,)*
        }

        impl $name {
            pub const NAMES: &[&str] = &[$($spelling),*];

            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            /// Ignores case, as HLSL does.
            pub fn from_name(name: &str) -> Option<Self> {
                let position = Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))?;
                Some([$(Self::$case),*][position])
            }
        }
    };
}

keywords! {
    /// `[domain]`: the shape that is tessellated.
    Domain { Triangle "tri", Quad "quad", Isoline "isoline", }
}

keywords! {
    /// `[partitioning]`: how an edge is cut up.
    Partitioning {
        Integer "integer",
        Pow2 "pow2",
        FractionalEven "fractional_even",
        FractionalOdd "fractional_odd",
    }
}

keywords! {
    /// `[outputtopology]`: the primitives that a mesh shader or the tessellator makes.
    OutputTopology {
        Point "point",
        Line "line",
        /// Of a mesh shader, whose indices give the winding.
        Triangle "triangle",
        TriangleClockwise "triangle_cw",
        TriangleCounterClockwise "triangle_ccw",
    }
}

impl OutputTopology {
    pub fn corners(self) -> u32 {
        match self {
            Self::Point => 1,
            Self::Line => 2,
            Self::Triangle | Self::TriangleClockwise | Self::TriangleCounterClockwise => 3,
        }
    }
}

keywords! {
    /// The primitive that a geometry shader takes.
    InputPrimitive {
        Point "point",
        Line "line",
        Triangle "triangle",
        LineWithAdjacency "lineadj",
        TriangleWithAdjacency "triangleadj",
    }
}

impl InputPrimitive {
    pub fn vertex_count(self) -> u32 {
        match self {
            Self::Point => 1,
            Self::Line => 2,
            Self::Triangle => 3,
            Self::LineWithAdjacency => 4,
            Self::TriangleWithAdjacency => 6,
        }
    }
}

/// What `[format]` says of a storage texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DeclaredFormat {
    /// It is that of whichever image is bound, and must not be inferred from the texel.
    Unknown,
    Known(crate::ImageFormat),
}

impl DeclaredFormat {
    pub fn from_name(name: &str) -> Option<Self> {
        if name == "unknown" { Some(Self::Unknown) } else { crate::ImageFormat::from_name(name).map(Self::Known) }
    }

    pub fn known(self) -> Option<crate::ImageFormat> {
        match self {
            Self::Unknown => None,
            Self::Known(format) => Some(format),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Unknown => "unknown",
            Self::Known(format) => format.glsl_name(),
        }
    }
}
