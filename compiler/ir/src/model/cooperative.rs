//! The types of cooperative vectors and matrices. Only variables, arguments and results can hold them.

use slang_base::{NarrowFloat, Scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cooperative {
    /// Arithmetic, conversions and indexing take it as they take any vector.
    Vector(Scalar, u32),
    /// Arithmetic is element-wise. An index picks among the elements that this invocation holds.
    Matrix(CooperativeMatrix),
    /// Its zero is the layout that nothing has been set in.
    TensorLayout { dimensions: u8, clamp_mode: u8 },
    /// Only the first `dimensions` of the permutation count. Its zero is the view that nothing has been set in.
    TensorView { dimensions: u8, has_sizes: bool, permutation: [u8; 5] },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CooperativeMatrix {
    /// What indexing gives, which for a narrow float is its bits.
    pub element: Scalar,
    pub narrow: Option<NarrowFloat>,
    /// Whether a whole workgroup holds it, rather than a wave.
    pub spans_workgroup: bool,
    pub rows: u32,
    pub columns: u32,
    pub usage: MatrixUse,
}

/// In the order of SPIR-V's numbers for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MatrixUse {
    A,
    B,
    Accumulator,
}

impl CooperativeMatrix {
    pub fn is_float(self) -> bool {
        self.element.is_float() || self.narrow.is_some()
    }

    pub fn element_name(self) -> &'static str {
        self.narrow.map_or(self.element.name(), NarrowFloat::name)
    }
}

impl Cooperative {
    pub fn element(self) -> Option<Scalar> {
        match self {
            Cooperative::Vector(element, _) | Cooperative::Matrix(CooperativeMatrix { element, .. }) => Some(element),
            Cooperative::TensorLayout { .. } | Cooperative::TensorView { .. } => None,
        }
    }

    /// As a user would write it, but for the arguments that tell little.
    pub fn name(self) -> String {
        match self {
            Cooperative::Vector(element, count) => format!("CoopVec<{}, {count}>", element.name()),
            Cooperative::Matrix(matrix) => {
                format!("CoopMat<{}, {}, {}, {:?}>", matrix.element_name(), matrix.rows, matrix.columns, matrix.usage)
            }
            Cooperative::TensorLayout { dimensions, .. } => format!("TensorLayout<{dimensions}>"),
            Cooperative::TensorView { dimensions, .. } => format!("TensorView<{dimensions}>"),
        }
    }
}
