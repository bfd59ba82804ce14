//! Interned types. Compile-time values and packs are `Ty`s too, since all three can be generic arguments.

mod display;
mod library_names;
mod numeric;
mod substitute;
mod values;

use crate::DeclId;
pub use numeric::{Numeric, Shape};
use slang_base::{Arena, Map, Scalar, handle, limits};
use slang_syntax::ast::{BinaryOp, UnaryOp};
use std::rc::Rc;
pub(crate) use values::fold_binary;

handle!(
    pub struct Ty;
    /// An interned sequence of `Ty`. As a declaration's arguments it has one for each of [`crate::Decl::params`].
    pub struct List;
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TyKind {
    /// Stands for whatever had an error, and causes no further one.
    Error,
    Void,
    Scalar(Scalar),
    /// Element and count.
    Vector(Ty, Ty),
    /// Element, rows and columns. Storage order belongs to the declaration, not the type.
    Matrix(Ty, Ty, Ty),
    /// Element and length, which may be [`Ty::UNSIZED`].
    Array(Ty, Ty),
    /// A struct, an enum, or an interface. An interface's arguments lack the last, `This`.
    Named(DeclId, List),
    /// A generic parameter: a type, a value or a pack.
    Param(DeclId),
    /// An associated type of a type that is not known yet, which is the last argument.
    Associated(DeclId, List),
    Conjunction(Ty, Ty),
    /// The types of `nullptr`, `none` and `{ … }`, which take on another type where they are used.
    NullPtr,
    NoneLiteral,
    InitList,
    Unsized,
    Int(i64),
    /// A constant whose value is not known before linking or instantiation, or needs more than integer arithmetic.
    Constant(DeclId, List),
    Operation(Operation, List),
    Pack(List),
    /// The current element of a pack, inside an `Expand`.
    Each(Ty),
    /// A pattern, once for each element of a pack.
    Expand(Ty, Ty),
}

/// What can be computed from types and values at compile time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Unary(UnaryOp),
    Binary(BinaryOp),
    Select,
    Cast(Scalar),
    CountOf,
    /// Of a type, under a data layout if a second operand names one.
    SizeOf,
    AlignOf,
    First,
    Last,
    TrimFirst,
    TrimLast,
    /// The second operand if the pack is empty, else the third.
    PackBranch,
}

// The types that nearly every expression has come first, in an order that makes it needless to look them up.
const FIRST_SCALAR: usize = 6;
/// The numbers from 1 to 4.
const FIRST_SIZE: usize = FIRST_SCALAR + Scalar::ALL.len() + 2;
/// Each scalar with each of those sizes.
const FIRST_VECTOR: usize = FIRST_SIZE + 4;

impl Ty {
    pub const ERROR: Ty = Ty::new(0);
    pub const VOID: Ty = Ty::new(1);
    pub const NULL_PTR: Ty = Ty::new(2);
    pub const NONE: Ty = Ty::new(3);
    pub const INIT_LIST: Ty = Ty::new(4);
    pub const UNSIZED: Ty = Ty::new(5);
    pub const BOOL: Ty = Ty::scalar(Scalar::Bool);
    pub const INT: Ty = Ty::scalar(Scalar::I32);
    pub const UINT: Ty = Ty::scalar(Scalar::U32);
    pub const FLOAT: Ty = Ty::scalar(Scalar::F32);

    /// The same as the 64-bit integers in all but overloading.
    pub const INTPTR: Ty = Ty::new(FIRST_SIZE - 2);
    pub const UINTPTR: Ty = Ty::new(FIRST_SIZE - 1);

    pub const fn scalar(scalar: Scalar) -> Ty {
        Ty::new(FIRST_SCALAR + scalar as usize)
    }
}

impl List {
    pub const EMPTY: List = List::new(0);
}

/// Mentions a generic parameter, or the current element of a pack.
const GENERIC: u8 = 1;
/// Mentions something that linking supplies.
const LINKED: u8 = 2;
const ERRONEOUS: u8 = 4;

#[derive(Clone, Copy)]
struct Entry {
    kind: TyKind,
    flags: u8,
    depth: u32,
    /// Its parts, each counted as often as it occurs.
    size: u32,
}

pub struct Types {
    entries: Arena<Ty, Entry>,
    interned: Map<TyKind, Ty>,
    lists: Arena<List, Rc<[Ty]>>,
    interned_lists: Map<Rc<[Ty]>, List>,
}

impl Default for Types {
    fn default() -> Self {
        use TyKind::*;
        let mut entries = Arena::default();
        for kind in [Error, Void, NullPtr, NoneLiteral, InitList, Unsized] {
            entries.push(Entry { kind, flags: if kind == Error { ERRONEOUS } else { 0 }, depth: 0, size: 1 });
        }
        for scalar in slang_base::Scalar::ALL.into_iter().chain([slang_base::Scalar::I64, slang_base::Scalar::U64]) {
            entries.push(Entry { kind: Scalar(scalar), flags: 0, depth: 0, size: 1 });
        }
        for size in 1..5 {
            entries.push(Entry { kind: Int(size), flags: 0, depth: 0, size: 1 });
        }
        for element in FIRST_SCALAR..FIRST_SIZE {
            for size in FIRST_SIZE..FIRST_VECTOR {
                entries.push(Entry { kind: Vector(Ty::new(element), Ty::new(size)), flags: 0, depth: 1, size: 3 });
            }
        }
        let mut lists = Arena::default();
        lists.push(Rc::from([]));
        Types { entries, interned: Map::default(), lists, interned_lists: Map::default() }
    }
}

impl Types {
    #[inline(always)]
    pub fn kind(&self, ty: Ty) -> TyKind {
        self.entries[ty].kind
    }

    pub fn intern(&mut self, kind: TyKind) -> Ty {
        match kind {
            TyKind::Int(size @ 1..=4) => Ty::new(FIRST_SIZE + size as usize - 1),
            TyKind::Vector(element, size)
                if matches!((element.index(), size.index()), (FIRST_SCALAR..FIRST_SIZE, FIRST_SIZE..FIRST_VECTOR)) =>
            {
                Ty::new(FIRST_VECTOR + 4 * (element.index() - FIRST_SCALAR) + size.index() - FIRST_SIZE)
            }
            _ => self.intern_flagged(kind, 0),
        }
    }

    /// For a type that stands for another once the program is linked.
    pub(crate) fn intern_linked(&mut self, kind: TyKind) -> Ty {
        self.intern_flagged(kind, LINKED)
    }

    fn intern_flagged(&mut self, kind: TyKind, mut flags: u8) -> Ty {
        if let Some(&known) = self.interned.get(&kind) {
            return known;
        }
        match kind {
            TyKind::Param(_) | TyKind::Each(_) => flags |= GENERIC,
            TyKind::Constant(..) | TyKind::Associated(..) => flags |= LINKED,
            _ => {}
        }
        let mut depth = 0;
        let mut size: u32 = 1;
        self.each_part(kind, &mut |part| {
            flags |= self.entries[part].flags;
            depth = depth.max(self.entries[part].depth + 1);
            size = size.saturating_add(self.entries[part].size);
        });
        let ty = self.entries.push(Entry { kind, flags, depth, size });
        self.interned.insert(kind, ty);
        ty
    }

    /// The types and values that `kind` is made of.
    pub fn parts(&self, kind: TyKind) -> Vec<Ty> {
        let mut parts = Vec::new();
        self.each_part(kind, &mut |part| parts.push(part));
        parts
    }

    fn each_part(&self, kind: TyKind, visit: &mut dyn FnMut(Ty)) {
        use TyKind::*;
        let parts: &[Ty] = match kind {
            Vector(a, b) | Array(a, b) | Conjunction(a, b) | Expand(a, b) => &[a, b],
            Matrix(a, b, c) => &[a, b, c],
            Each(a) => &[a],
            Named(_, list) | Associated(_, list) | Constant(_, list) | Operation(_, list) | Pack(list) => {
                &self.lists[list]
            }
            _ => &[],
        };
        for &part in parts {
            visit(part);
        }
    }

    pub fn list(&mut self, items: &[Ty]) -> List {
        if items.is_empty() {
            return List::EMPTY;
        }
        if let Some(&known) = self.interned_lists.get(items) {
            return known;
        }
        let items: Rc<[Ty]> = Rc::from(items);
        let list = self.lists.push(items.clone());
        self.interned_lists.insert(items, list);
        list
    }

    pub fn items(&self, list: List) -> Rc<[Ty]> {
        self.lists[list].clone()
    }

    pub fn item(&self, list: List, index: usize) -> Ty {
        self.lists[list].get(index).copied().unwrap_or(Ty::ERROR)
    }

    pub fn int(&mut self, value: i64) -> Ty {
        self.intern(TyKind::Int(value))
    }

    pub fn as_int(&self, ty: Ty) -> Option<i64> {
        match self.kind(ty) {
            TyKind::Int(value) => Some(value),
            _ => None,
        }
    }

    pub fn as_scalar(&self, ty: Ty) -> Option<Scalar> {
        match self.kind(ty) {
            TyKind::Scalar(scalar) => Some(scalar),
            _ => None,
        }
    }

    pub fn vector(&mut self, element: Ty, count: i64) -> Ty {
        let count = self.int(count);
        self.intern(TyKind::Vector(element, count))
    }

    pub fn pack(&mut self, items: &[Ty]) -> Ty {
        let list = self.list(items);
        self.intern(TyKind::Pack(list))
    }

    pub fn is_generic(&self, ty: Ty) -> bool {
        self.entries[ty].flags & GENERIC != 0
    }

    /// Whether substitution could change it.
    #[inline(always)]
    pub fn is_open(&self, ty: Ty) -> bool {
        self.entries[ty].flags & (GENERIC | LINKED) != 0
    }

    pub fn has_error(&self, ty: Ty) -> bool {
        self.entries[ty].flags & ERRONEOUS != 0
    }

    /// Whether walking it would take more stack or time than the limits allow.
    #[inline(always)]
    pub fn is_oversized(&self, ty: Ty) -> bool {
        let entry = &self.entries[ty];
        entry.depth > limits::NESTING_DEPTH || entry.size > limits::TYPE_SIZE
    }

    /// How deeply its arguments nest.
    pub fn depth(&self, ty: Ty) -> u32 {
        self.entries[ty].depth
    }
}
