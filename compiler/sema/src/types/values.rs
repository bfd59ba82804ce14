//! Compile-time arithmetic on integers and packs, in a normal form so that `N + 1` and `1 + N` are one value.

use crate::{Builtin, DeclKind, Operation, Program, Ty, TyKind, codes};
use slang_base::Map;
use slang_base::lists::*;
use slang_base::{Scalar, limits};
use slang_syntax::ast::{BinaryOp, UnaryOp};

/// Each term is its sorted factors and a coefficient.
type Polynomial = Vec<(Vec<Ty>, i64)>;

/// Larger polynomials stay as written, since multiplying them out grows without bound.
const MAX_TERMS: usize = 64;

impl Program {
    pub fn operation(&mut self, operation: Operation, operands: &[Ty]) -> Ty {
        if operands.iter().any(|&operand| self.types.has_error(operand)) {
            return Ty::ERROR;
        }
        self.fold(operation, operands).unwrap_or_else(|| self.symbolic(operation, operands))
    }

    fn symbolic(&mut self, operation: Operation, operands: &[Ty]) -> Ty {
        let operands = self.types.list(operands);
        let value = self.types.intern(TyKind::Operation(operation, operands));
        if self.operations_left(value, limits::SYMBOLIC_OPERATIONS).is_some() {
            return value;
        }
        let message = format!("a constant not yet known has more than {} operations", limits::SYMBOLIC_OPERATIONS);
        self.error(codes::LIMIT_EXCEEDED, self.decls[self.view.decl].span, message);
        Ty::ERROR
    }

    /// A shared part counts each time it occurs, since that is what walking the value costs.
    fn operations_left(&self, value: Ty, budget: u32) -> Option<u32> {
        let TyKind::Operation(_, operands) = self.types.kind(value) else { return Some(budget) };
        let operands = self.types.items(operands);
        operands.iter().try_fold(budget.checked_sub(1)?, |left, &operand| self.operations_left(operand, left))
    }

    fn fold(&mut self, operation: Operation, operands: &[Ty]) -> Option<Ty> {
        let first = self.types.as_int(operands[0]);
        let value = match operation {
            Operation::Binary(op) => match (first, self.types.as_int(operands[1])) {
                (Some(left), Some(right)) => fold_binary(op, left, right, Scalar::I64)?,
                _ => return self.normalize(op, operands[0], operands[1]),
            },
            Operation::Unary(UnaryOp::Neg) => {
                let zero = self.types.int(0);
                return self.fold(Operation::Binary(BinaryOp::Sub), &[zero, operands[0]]);
            }
            Operation::Unary(UnaryOp::Not) => i64::from(first? == 0),
            Operation::Unary(UnaryOp::BitNot) => !first?,
            Operation::Unary(_) => return Some(operands[0]),
            Operation::Select => return Some(operands[if first? != 0 { 1 } else { 2 }]),
            Operation::Cast(_) if matches!(self.types.kind(operands[0]), TyKind::Operation(inner, _) if inner == operation) =>
            {
                return Some(operands[0]);
            }
            Operation::Cast(scalar) => scalar.wrap(first?),
            Operation::CountOf => return self.count_of(operands[0]),
            Operation::SizeOf if operands.len() == 1 => self.natural_extent(operands[0], 0, &mut Map::default())?.0,
            Operation::AlignOf if operands.len() == 1 => self.natural_extent(operands[0], 0, &mut Map::default())?.1,
            Operation::SizeOf | Operation::AlignOf => return None,
            Operation::First | Operation::Last
                if let TyKind::Expand(element, _) = self.types.kind(operands[0])
                    && !self.types.is_generic(element) =>
            {
                return Some(element);
            }
            Operation::First => return self.pack_items(operands[0])?.first().copied(),
            Operation::Last => return self.pack_items(operands[0])?.last().copied(),
            Operation::PackBranch => {
                return Some(operands[if self.pack_items(operands[0])?.is_empty() { 1 } else { 2 }]);
            }
            Operation::TrimFirst | Operation::TrimLast => {
                let items = self.pack_items(operands[0])?;
                let rest = if operation == Operation::TrimFirst { items.split_first() } else { items.split_last() };
                let pack = self.types.pack(rest.map_or(&[], |(_, rest)| rest));
                let is_tuple = self.builtin(operands[0]) == Builtin::Tuple;
                return Some(if is_tuple { self.library_type("Tuple", &[pack]) } else { pack });
            }
        };
        Some(self.types.int(value))
    }

    fn count_of(&mut self, ty: Ty) -> Option<Ty> {
        let pack = self.tuple_pack(ty);
        match self.types.kind(pack) {
            TyKind::Pack(items) => Some(self.types.int(self.types.items(items).len() as i64)),
            TyKind::Array(_, count) | TyKind::Vector(_, count) => Some(count),
            TyKind::Expand(_, inner) => Some(self.operation(Operation::CountOf, &[inner])),
            _ => (pack != ty).then(|| self.operation(Operation::CountOf, &[pack])),
        }
    }

    /// The size and alignment that `sizeof` and `alignof` give, which no target changes.
    ///
    /// `known` has those of the structs met so far, of which each line of source can double the count.
    fn natural_extent(&mut self, ty: Ty, depth: u32, known: &mut Map<Ty, (i64, i64)>) -> Option<(i64, i64)> {
        if let Some(&extent) = known.get(&ty) {
            return Some(extent);
        }
        if depth > slang_base::limits::NESTING_DEPTH {
            return None;
        }
        let repeat = |(size, align): (i64, i64), count: i64| {
            let stride = (size + align - 1) / align * align;
            Some((if count == 0 { 0 } else { stride.checked_mul(count - 1)?.checked_add(size)? }, align))
        };
        let fields = match self.types.kind(ty) {
            TyKind::Void => return Some((0, 1)),
            TyKind::Scalar(scalar) => return Some((i64::from(scalar.bits() / 8), i64::from(scalar.bits() / 8))),
            TyKind::Vector(element, count) | TyKind::Array(element, count) => {
                return repeat(self.natural_extent(element, depth + 1, known)?, self.types.as_int(count)?);
            }
            TyKind::Matrix(element, rows, columns) => {
                let count = self.scalar_count(crate::Shape::Matrix(rows, columns))?;
                return repeat(self.natural_extent(element, depth + 1, known)?, count);
            }
            TyKind::Named(decl, _) if self.decls[decl].kind == DeclKind::Enum => vec![self.enum_tag(decl)],
            _ if let Some(narrow) = self.narrow_float(ty) => vec![Ty::scalar(narrow.storage())],
            TyKind::Named(decl, _) if self.decls[decl].kind == DeclKind::Struct && !self.is_abstract(ty) => {
                match self.decls[decl].builtin {
                    Builtin::Pointer => return Some((8, 8)),
                    Builtin::DescriptorHandle => return Some((8, 4)),
                    Builtin::Tuple => self.pack_items(ty)?.to_vec(),
                    Builtin::ConstantBuffer | Builtin::Numbers | Builtin::Opaque => return None,
                    _ => self.field_types(ty),
                }
            }
            _ => self.pack_items(ty)?.to_vec(),
        };
        let (mut end, mut widest) = (0i64, 1);
        for field in fields {
            let (size, align) = self.natural_extent(field, depth + 1, known)?;
            end = (end.checked_add(align - 1)? / align * align).checked_add(size)?;
            widest = widest.max(align);
        }
        known.insert(ty, (end, widest));
        Some((end, widest))
    }

    fn normalize(&mut self, op: BinaryOp, left: Ty, right: Ty) -> Option<Ty> {
        let terms = self.combine(op, left, right)?;
        let mut sum = None;
        for (factors, coefficient) in terms {
            let mut product = (coefficient != 1 || factors.is_empty()).then(|| self.types.int(coefficient));
            for factor in factors {
                product = Some(self.chain(BinaryOp::Mul, product, factor));
            }
            sum = Some(self.chain(BinaryOp::Add, sum, product?));
        }
        Some(sum.unwrap_or_else(|| self.types.int(0)))
    }

    fn chain(&mut self, op: BinaryOp, left: Option<Ty>, right: Ty) -> Ty {
        left.map_or(right, |left| self.symbolic(Operation::Binary(op), &[left, right]))
    }

    fn polynomial(&self, value: Ty) -> Polynomial {
        match self.types.kind(value) {
            TyKind::Int(constant) => Some(vec![(Vec::new(), constant)]),
            TyKind::Operation(Operation::Binary(op), operands) => {
                self.combine(op, self.types.item(operands, 0), self.types.item(operands, 1))
            }
            _ => None,
        }
        .unwrap_or_else(|| vec![(vec![value], 1)])
    }

    fn combine(&self, op: BinaryOp, left: Ty, right: Ty) -> Option<Polynomial> {
        if !matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul) {
            return None;
        }
        let (mut terms, right) = (self.polynomial(left), self.polynomial(right));
        if op == BinaryOp::Mul {
            for (factors, coefficient) in std::mem::take(&mut terms) {
                for (more, scale) in &right {
                    let mut factors = [&factors[..], more].concat();
                    slang_base::sort(&mut factors);
                    terms.push((factors, coefficient.wrapping_mul(*scale)));
                }
            }
        } else {
            let sign = if op == BinaryOp::Sub { -1 } else { 1 };
            terms.push_all(right.into_iter().map(|(factors, coefficient)| (factors, coefficient.wrapping_mul(sign))));
        }
        slang_base::sort_by(&mut terms, |a, b| b.0.cmp(&a.0));
        terms.dedup_by(|next, kept| {
            let same = next.0 == kept.0;
            kept.1 = kept.1.wrapping_add(if same { next.1 } else { 0 });
            same
        });
        terms.retain(|term| term.1 != 0);
        (terms.iter().map(|term| term.0.len() + 1).sum::<usize>() <= MAX_TERMS).then_some(terms)
    }
}

/// `None` for a division by zero.
pub(crate) fn fold_binary(op: BinaryOp, left: i64, right: i64, scalar: Scalar) -> Option<i64> {
    let widen = |value: i64| if scalar == Scalar::U64 { i128::from(value as u64) } else { i128::from(value) };
    let (a, b) = (widen(left), widen(right));
    let shift = (right as u64).min(64);
    let truth = |holds: bool| Some(i64::from(holds));
    let value = match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mul => a.wrapping_mul(b),
        BinaryOp::Div => a.checked_div(b)?,
        BinaryOp::Rem => a.checked_rem(b)?,
        BinaryOp::Shl => a << shift,
        BinaryOp::Shr => a >> shift,
        BinaryOp::BitAnd => a & b,
        BinaryOp::BitOr => a | b,
        BinaryOp::BitXor => a ^ b,
        BinaryOp::And => return truth(a != 0 && b != 0),
        BinaryOp::Or => return truth(a != 0 || b != 0),
        BinaryOp::Eq => return truth(a == b),
        BinaryOp::Ne => return truth(a != b),
        BinaryOp::Lt => return truth(a < b),
        BinaryOp::Le => return truth(a <= b),
        BinaryOp::Gt => return truth(a > b),
        BinaryOp::Ge => return truth(a >= b),
    };
    Some(scalar.wrap(value as i64))
}
