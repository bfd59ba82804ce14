//! What the back ends share in printing an entry point's signature.

use super::printer::Printer;
use super::syntax::Expr;
use slang_ir::layout::default_length;
use slang_ir::{Function, GroupSide, Interface, TypeKind, Varying};

/// A coarser rate only saves work, so a target may do without it.
pub const NO_SHADING_RATE: &str = "`SV_ShadingRate`: every pixel is shaded";

/// How many vertices and primitives a mesh shader may give.
pub fn mesh_limits(interface: &Interface) -> (u32, u32) {
    let count = |of_primitives| interface.mesh_room(of_primitives).unwrap_or(1);
    (count(false), count(true))
}

/// How many vertices each of a mesh shader's primitives has.
pub fn mesh_corners(function: &Function) -> usize {
    function.annotations.stage.output_topology.map_or(3, |topology| topology.corners() as usize)
}

/// The part of a varying that takes one location, for the targets that pass only scalars and vectors.
pub struct Piece {
    /// Follows the varying's name to reach the piece.
    pub path: String,
    /// Follows the varying's name to name the piece.
    pub suffix: String,
    pub type_name: String,
    /// Counted from the varying's first location.
    pub distance: u32,
}

/// The element at `flat` in arrays of these lengths: as `[1][2]`, and as `_1_2`.
pub fn indices(counts: &[u32], mut flat: u32) -> (String, String) {
    let (mut path, mut suffix) = (String::new(), String::new());
    for count in counts.iter().rev() {
        path.insert_str(0, &format!("[{}]", flat % count));
        suffix.insert_str(0, &format!("_{}", flat % count));
        flat /= count;
    }
    (path, suffix)
}

impl Printer<'_> {
    pub fn pieces(&mut self, varying: &Varying) -> Vec<Piece> {
        self.blame(varying.span);
        let (element, lengths) = self.peel_arrays(varying.ty);
        let mut counts: Vec<u32> = lengths.into_iter().map(|length| default_length(self.module, length)).collect();
        let stride = varying.location_count / counts.iter().product::<u32>().max(1);
        let (type_name, rows) = match self.module.types.kind(element) {
            TypeKind::Matrix { element, rows, columns } => {
                counts.push(rows);
                (self.vector_name(element, columns), rows)
            }
            _ => (self.type_name(element), 1),
        };
        let piece = |flat: u32| {
            let (path, suffix) = indices(&counts, flat);
            Piece { path, suffix, type_name: type_name.clone(), distance: flat / rows * stride + flat % rows }
        };
        (0..counts.iter().product()).map(piece).collect()
    }

    pub fn group_side(&mut self, side: GroupSide) -> Expr {
        match side {
            GroupSide::Fixed(threads) => Expr::number(threads.to_string()),
            GroupSide::Specialized(constant) => self.constant(constant),
        }
    }

    /// The three sizes of an entry point's workgroup, as a list.
    pub fn workgroup_size(&mut self, function: &Function) -> String {
        Expr::list(&function.annotations.workgroup_size().map(|size| self.group_side(size)))
    }

    /// For the targets that pass nothing wider than 32 bits from one stage to the next.
    pub fn refuse_wide_varyings(&mut self, interface: &Interface) {
        for varying in interface.varyings.iter().filter(|varying| varying.location_count > 0) {
            if self.shape(self.module.types.innermost(varying.ty)).0.bits() == 64 {
                self.blame(varying.span);
                self.lacks("64-bit inputs or outputs");
            }
        }
    }

    /// Reports a system value that the target does not have.
    pub fn lacks_varying(&mut self, varying: &Varying) -> String {
        self.blame(varying.span);
        let semantic = varying.semantic.map_or(varying.name, |semantic| semantic.name);
        self.lacks(&format!("counterpart of `{semantic}` here")).text
    }
}
