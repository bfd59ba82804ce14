//! What the back ends share in printing an entry point's signature.

use super::{Expr, Printer};
use slang_base::lists::*;
use slang_ir::layout::default_length;
use slang_ir::{Function, GroupSide, Interface, TypeKind, Varying};

/// How many vertices and primitives a mesh shader may give.
pub fn mesh_limits(interface: &Interface) -> (u32, u32) {
    let count = |of_primitives| interface.mesh_room(of_primitives).unwrap_or(1);
    (count(false), count(true))
}

/// How many vertices each of a mesh shader's primitives has.
pub fn mesh_corners(function: &Function) -> usize {
    function.annotations.stage.output_topology.map_or(3, |topology| topology.corners() as usize)
}

/// The indices that lead to one element of nested arrays, from the outside in.
pub struct ElementPath(Vec<u32>);

impl ElementPath {
    /// To the element that comes after `flat` others, in arrays of these lengths.
    pub fn new(lengths: &[u32], mut flat: u32) -> ElementPath {
        let mut indices = vec![0; lengths.len()];
        for (index, length) in indices.iter_mut().zip(lengths).rev() {
            *index = flat % length;
            flat /= length;
        }
        ElementPath(indices)
    }

    /// `whole[1][2]`
    pub fn within(&self, whole: Expr) -> Expr {
        self.0.iter().fold(whole, |array, &index| array.index(&Expr::count(index)))
    }

    /// `whole_1_2`
    pub fn name_from(&self, whole: &str) -> String {
        self.0.iter().fold(whole.to_owned(), |name, index| format!("{name}_{index}"))
    }
}

/// The part of a varying that takes one location, for the targets that pass only scalars and vectors.
pub struct Piece {
    pub path: ElementPath,
    pub type_name: String,
    /// Counted from the varying's first location.
    pub distance: u32,
}

impl Printer<'_> {
    pub fn pieces(&mut self, varying: &Varying) -> Vec<Piece> {
        self.blame(varying.span);
        let (element, lengths) = self.peel_arrays(varying.ty);
        let mut counts: Vec<u32> = lengths.into_iter().mapped(|length| default_length(self.module, length));
        let stride = varying.location_count / counts.iter().product::<u32>().max(1);
        let (type_name, rows) = match self.module.types.kind(element) {
            TypeKind::Matrix { element, rows, columns } => {
                counts.push(rows);
                (self.vector_name(element, columns), rows)
            }
            _ => (self.type_name(element), 1),
        };
        let piece = |flat: u32| Piece {
            path: ElementPath::new(&counts, flat),
            type_name: type_name.clone(),
            distance: flat / rows * stride + flat % rows,
        };
        (0..counts.iter().product()).mapped(piece)
    }

    /// The three sides of an entry point's workgroup, as a list.
    pub fn workgroup_size(&mut self, function: &Function) -> String {
        Expr::list(&function.annotations.workgroup_size().map_each(|side| match side {
            GroupSide::Fixed(threads) => Expr::count(threads),
            GroupSide::Specialized(constant) => self.constant(constant),
        }))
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
        self.lacks_word(&format!("counterpart of `{semantic}` here"))
    }
}
