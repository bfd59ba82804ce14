//! Literals and constants. Tables and specialization constants are declared when they are first needed.

use super::tree::{Declaration, string_literal};
use super::{Expr, Printer, Statement};
use slang_base::lists::*;
use slang_base::{Span, limits};
use slang_ir::{BinaryOp, ConstId, ConstKind, Scalar, SpecId, SpecOp, Type, TypeKind};

/// An expression of specialization constants gets a name once it has more operators than this. Without that, a long
/// one would nest deeper than compilers allow, and one that uses its parts twice would double at each step.
const MAX_CONSTANT_OPERATORS: u32 = 32;

/// How much it takes to write an operation on specialization constants.
#[derive(Clone, Copy, Default)]
pub struct ConstantSize {
    /// Those written out at each use, which a name brings to none.
    operators: u32,
    /// Of its longest chain of operations, through any names.
    depth: u32,
}

/// A value made from specialization constants, which is to be declared at the top of the module.
pub struct DerivedConstant<'n> {
    pub name: &'n str,
    pub ty: Type,
    pub value: Expr,
    /// If not, it is too long to be an array's length, and need not be a constant in the target.
    pub may_size_array: bool,
}

/// A finite number, for a dialect to spell.
#[derive(Clone, Copy)]
pub struct Literal {
    pub scalar: Scalar,
    value: Number,
}

#[derive(Clone, Copy)]
enum Number {
    Int(i64),
    Float(f64),
}

impl Literal {
    /// The shortest digits that read back as the number, which for a float have a point or an exponent.
    pub fn with_suffix(self, suffix: &str) -> Expr {
        let (digits, is_negative) = match (self.value, self.scalar) {
            (Number::Int(value), Scalar::U64) => ((value as u64).to_string(), false),
            (Number::Int(value), _) => (value.to_string(), value < 0),
            (Number::Float(value), Scalar::F64) => (format!("{value:?}"), value.is_sign_negative()),
            (Number::Float(value), _) => (format!("{:?}", value as f32), value.is_sign_negative()),
        };
        Expr::number(digits + suffix, is_negative)
    }

    /// For a type that has no suffix: the digits, converted to it.
    pub fn converted_to(self, type_name: &str) -> Expr {
        self.with_suffix("").pass_to(type_name)
    }

    /// Whether it is negative, if it is as far from zero as a `float` can be.
    pub fn sign_if_largest_float(self) -> Option<bool> {
        let Number::Float(value) = self.value else { return None };
        ((value as f32).abs() == f32::MAX).then_some(value < 0.0)
    }

    /// Those of an integer, in two's complement; or of a `double`.
    pub fn bits(self) -> u64 {
        match self.value {
            Number::Int(value) => value as u64,
            Number::Float(value) => value.to_bits(),
        }
    }
}

impl Printer<'_> {
    /// `value` as any scalar type.
    pub fn integer(&mut self, scalar: Scalar, value: i64) -> Expr {
        let lowest = i64::MIN >> (64 - scalar.bits());
        match scalar {
            Scalar::Bool => Expr::atom(if value != 0 { "true" } else { "false" }),
            _ if scalar.is_float() => self.float(scalar, value as f64),
            // Its digits alone would not fit the type.
            Scalar::I32 | Scalar::I64 if value == lowest && !self.dialect.emulates(scalar) => {
                self.integer(scalar, value + 1).binary(BinaryOp::Subtract, self.integer(scalar, 1))
            }
            _ => self.dialect.literal(self, Literal { scalar, value: Number::Int(value) }),
        }
    }

    fn float(&mut self, scalar: Scalar, value: f64) -> Expr {
        if value.is_finite() {
            return self.dialect.literal(self, Literal { scalar, value: Number::Float(value) });
        }
        let bits = Expr::number(format!("{:#x}u", (value as f32).to_bits()), false);
        let single = self.dialect.float_from_bits(self, bits);
        self.convert(single, (Scalar::F32, 1), scalar)
    }

    pub fn zero(&mut self, ty: Type) -> Expr {
        match self.module.types.kind(ty) {
            TypeKind::Scalar(scalar) => self.integer(scalar, 0),
            _ => self.dialect.zero(self, ty),
        }
    }

    pub fn constant(&mut self, id: ConstId) -> Expr {
        let constant = &self.module.constants[id];
        match &constant.kind {
            &ConstKind::Int(value) => self.integer(self.shape(constant.ty).0, value),
            &ConstKind::Float(bits) => self.float(self.shape(constant.ty).0, f64::from_bits(bits)),
            ConstKind::String(text) => Expr::atom(string_literal(text.as_str())),
            ConstKind::Zero => self.zero(constant.ty),
            _ if let Some(name) = self.constants.get(&id) => name.clone(),
            ConstKind::Composite(parts) => self.composite_constant(id, parts),
            &ConstKind::Spec(spec) => self.declare_specialization_constant(id, spec),
            ConstKind::SpecOp(op, operands) if self.constant_sizes.contains_key(&id) => {
                self.constant_operation(*op, operands, constant.ty)
            }
            ConstKind::SpecOp(..) => {
                self.name_long_parts(id);
                self.constant(id)
            }
        }
    }

    fn declare_specialization_constant(&mut self, id: ConstId, spec: SpecId) -> Expr {
        let spec = &self.module.constants.specialization[spec];
        let name = self.module_name(spec.name.as_str());
        let default = self.constant(spec.default);
        let declaration = self.dialect.specialization_constant(self, spec, &name, default);
        self.declare_above(Statement::Line(declaration), spec.span);
        self.constants.insert(id, Expr::atom(&name));
        Expr::atom(name)
    }

    fn constant_operation(&mut self, op: SpecOp, operands: &[ConstId], ty: Type) -> Expr {
        if let Some(own) = self.dialect.constant_operation(self, op, operands, ty) {
            return own;
        }
        let shape_of = |p: &Self, position: usize| p.shape(p.module.constants[operands[position]].ty);
        let first = self.constant(operands[0]);
        match op {
            SpecOp::Unary(op) => self.unary(op, first, shape_of(self, 0)),
            SpecOp::Binary(op) => {
                let second = self.constant(operands[1]);
                self.binary(op, [first, second], shape_of(self, 0), shape_of(self, 1).0)
            }
            SpecOp::Select => {
                let values = [self.constant(operands[1]), self.constant(operands[2])];
                self.dialect.choose(self, first, 1, values, ty)
            }
            SpecOp::Convert => self.convert(first, shape_of(self, 0), self.shape(ty).0),
        }
    }

    /// Measures an operation on specialization constants and all within it, and declares those that are too long.
    fn name_long_parts(&mut self, whole: ConstId) {
        let constants = &self.module.constants;
        // A chain may be as long as the source, so this keeps a stack of its own.
        let mut pending = vec![whole];
        while let Some(&id) = pending.last() {
            let ConstKind::SpecOp(op, operands) = &constants[id].kind else { unreachable!("only operations wait") };
            let is_unmeasured = |operand: &&ConstId| {
                matches!(constants[**operand].kind, ConstKind::SpecOp(..))
                    && !self.constant_sizes.contains_key(*operand)
            };
            if let Some(&operand) = operands.iter().find(is_unmeasured) {
                pending.push(operand);
                continue;
            }
            pending.pop();
            // A dialect may write a divisor twice, and the dividend of a remainder too.
            let repeats = if matches!(op, SpecOp::Binary(BinaryOp::Divide | BinaryOp::Remainder)) { 3 } else { 1 };
            let mut size = ConstantSize { operators: 1, depth: 1 };
            for part in operands.iter().filter_map(|it| self.constant_sizes.get(it)) {
                size.operators += repeats * part.operators;
                size.depth = size.depth.max(part.depth + 1);
            }
            if size.operators > MAX_CONSTANT_OPERATORS {
                let ty = constants[id].ty;
                let value = self.constant_operation(*op, operands, ty);
                let name = self.module_name("derived");
                let may_size_array = size.depth <= limits::SYMBOLIC_OPERATIONS;
                let derived = DerivedConstant { name: &name, ty, value, may_size_array };
                let (declaration, named) = self.dialect.derived_constant(self, derived);
                self.declare_above(Statement::Line(declaration), Span::NONE);
                self.constants.insert(id, named);
                size.operators = 0;
            }
            self.constant_sizes.insert(id, size);
        }
    }

    fn composite_constant(&mut self, id: ConstId, parts: &[ConstId]) -> Expr {
        let ty = self.module.constants[id].ty;
        match self.module.types.kind(ty) {
            TypeKind::Vector(scalar, _) | TypeKind::Cooperative(slang_ir::Cooperative::Vector(scalar, _))
                if parts.iter().all(|&part| part == parts[0]) && !self.dialect.emulates(scalar) =>
            {
                let element = self.constant(parts[0]);
                self.splat(element, ty)
            }
            TypeKind::Array(..) if self.is_plain_constant(id) => self.declare_table(id),
            _ => {
                let parts = parts.iter().mapped(|&part| self.constant(part));
                self.construct(ty, parts)
            }
        }
    }

    /// A table is declared once, where it needs no copy on the stack.
    fn declare_table(&mut self, id: ConstId) -> Expr {
        let name = self.module_name("table");
        let value = Some(self.initializer(id));
        let declarator =
            [self.syntax.constant_prefix, " ", &self.declarator(self.module.constants[id].ty, &name)].concat();
        let name = Expr::atom(name);
        self.declare_above(Statement::Declare(Declaration { declarator, name: name.clone(), value }), Span::NONE);
        self.constants.insert(id, name.clone());
        name
    }

    /// Whether every target takes it as a constant expression.
    fn is_plain_constant(&self, id: ConstId) -> bool {
        match &self.module.constants[id].kind {
            ConstKind::Composite(parts) => parts.iter().all(|&part| self.is_plain_constant(part)),
            &ConstKind::Float(bits) => f64::from_bits(bits).is_finite(),
            ConstKind::Spec(_) | ConstKind::SpecOp(..) => false,
            ConstKind::Int(_) | ConstKind::Zero | ConstKind::String(_) => true,
        }
    }

    /// A constant as it may follow the `=` of a declaration.
    pub fn initializer(&mut self, id: ConstId) -> Expr {
        let constant = &self.module.constants[id];
        match &constant.kind {
            ConstKind::Composite(parts) if self.module.types.scalar_of(constant.ty).is_none() => {
                let parts = parts.iter().mapped(|&part| self.initializer(part));
                self.aggregate(constant.ty, parts)
            }
            _ => self.constant(id),
        }
    }

    /// A struct or an array from its parts, as it may follow the `=` of a declaration.
    pub fn aggregate(&mut self, ty: Type, mut parts: Vec<Expr>) -> Expr {
        // An empty struct is declared with one field.
        if parts.is_empty() {
            parts.push(Expr::atom("0u"));
        }
        self.dialect.aggregate(self, ty, parts)
    }
}
