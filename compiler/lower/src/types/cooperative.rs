//! The library's cooperative types, from their generic arguments.

use crate::{Lowerer, codes};
use slang_base::limits;
use slang_base::lists::*;
use slang_ir::{Cooperative, CooperativeMatrix, MatrixUse};
use slang_sema::{CooperativeKind, Ty};

// Cases of the library's `MemoryScope`.
const WORKGROUP: i64 = 2;
const SUBGROUP: i64 = 3;

const MAX_TENSOR_DIMENSIONS: i64 = 5;
const CLAMP_MODES: i64 = 5;

impl Lowerer<'_> {
    pub(super) fn cooperative_type(&mut self, kind: CooperativeKind, args: &[Ty]) -> Cooperative {
        match kind {
            CooperativeKind::Vector => Cooperative::Vector(self.scalar(args[0]), self.cooperative_side(args[1])),
            CooperativeKind::Matrix => Cooperative::Matrix(self.cooperative_matrix(args)),
            CooperativeKind::TensorLayout => Cooperative::TensorLayout {
                dimensions: self.tensor_dimensions(args[0]),
                clamp_mode: self.number_within(args[1], 0, CLAMP_MODES - 1, "a clamp mode") as u8,
            },
            CooperativeKind::TensorView => self.tensor_view(args),
        }
    }

    fn cooperative_matrix(&mut self, args: &[Ty]) -> CooperativeMatrix {
        let scope = self.fixed_int(args[1]);
        if scope != WORKGROUP && scope != SUBGROUP {
            self.error(codes::INVALID_SHAPE, "the scope of a cooperative matrix is `Subgroup` or `Workgroup`");
        }
        let uses = [MatrixUse::A, MatrixUse::B, MatrixUse::Accumulator];
        CooperativeMatrix {
            element: self.scalar(args[0]),
            narrow: self.program.narrow_float(args[0]),
            spans_workgroup: scope == WORKGROUP,
            rows: self.cooperative_side(args[2]),
            columns: self.cooperative_side(args[3]),
            usage: uses[self.number_within(args[4], 0, 2, "the use of a matrix") as usize],
        }
    }

    fn tensor_view(&mut self, args: &[Ty]) -> Cooperative {
        let dimensions = self.tensor_dimensions(args[0]);
        let mut permutation = [0; 5];
        for (place, &arg) in permutation.iter_mut().zip(&args[2..2 + usize::from(dimensions)]) {
            *place = self.fixed_int(arg) as u8;
        }
        if !(0..dimensions).all(|dimension| permutation[..dimensions.into()].contains(&dimension)) {
            self.error(codes::INVALID_SHAPE, format!("a view names each of its {dimensions} dimensions once"));
        }
        Cooperative::TensorView { dimensions, has_sizes: self.fixed_int(args[1]) != 0, permutation }
    }

    fn cooperative_side(&mut self, count: Ty) -> u32 {
        self.number_within(count, 1, limits::COOPERATIVE_SIDE, "a side of a cooperative vector or matrix") as u32
    }

    fn tensor_dimensions(&mut self, count: Ty) -> u8 {
        self.number_within(count, 1, MAX_TENSOR_DIMENSIONS, "the number of a tensor's dimensions") as u8
    }

    fn number_within(&mut self, number: Ty, least: i64, most: i64, what: &str) -> i64 {
        let number = self.fixed_int(number);
        if !(least..=most).contains(&number) {
            self.error(codes::INVALID_SHAPE, format!("{what} is from {least} to {most}, not {number}"));
        }
        number.clamp(least, most)
    }
}
