//! Prints literals and constants. Tables and specialization constants are declared when they are first needed.

use super::printer::Printer;
use super::syntax::{Expr, float_digits, string_literal};
use slang_ir::{ConstId, ConstKind, Length, Scalar, SpecConstant, SpecOp, Target, Type, TypeKind, UnaryOp};

impl Printer<'_> {
    pub fn integer(&mut self, scalar: Scalar, value: i64) -> Expr {
        let lowest = i64::MIN >> (64 - scalar.bits());
        match scalar {
            Scalar::Bool => Expr::atom(if value != 0 { "true" } else { "false" }),
            _ if scalar.is_float() => self.float(scalar, value as f64),
            // Its digits alone would not fit the type.
            Scalar::I32 | Scalar::I64 if value == lowest && !self.is_emulated(scalar) => {
                self.integer(scalar, value + 1).binary("-", self.integer(scalar, 1))
            }
            Scalar::U64 => self.dialect.literal(self, scalar, (value as u64).to_string()),
            _ => self.dialect.literal(self, scalar, value.to_string()),
        }
    }

    fn float(&mut self, scalar: Scalar, value: f64) -> Expr {
        if value.is_finite() {
            return self.dialect.literal(self, scalar, float_digits(value, scalar == Scalar::F64));
        }
        let bits = Expr::atom(format!("{:#x}u", (value as f32).to_bits()));
        let single = self.dialect.float_from_bits(self, bits);
        self.convert(single, (Scalar::F32, 1), scalar)
    }

    /// Whether the target has this scalar only as a pair of words.
    pub fn is_emulated(&self, scalar: Scalar) -> bool {
        crate::targets::is_emulated(self.module, scalar)
    }

    /// A scalar or vector of this shape, with another element.
    pub fn convert(&mut self, value: Expr, (from, count): (Scalar, u32), to: Scalar) -> Expr {
        if self.is_emulated(from) || self.is_emulated(to) {
            return crate::targets::wgsl::wide_integers::convert(self, value, from, to);
        }
        if from == to {
            return value;
        }
        let name = self.vector_name(to, count);
        // On its way to SPIR-V, DXC merges nested constructors of vectors, and loses the inner one's conversion.
        if self.target == Target::Hlsl && count > 1 {
            value.prefixed(&format!("({name})"))
        } else {
            value.pass_to(&name)
        }
    }

    pub fn constant(&mut self, id: ConstId) -> Expr {
        let module = self.module;
        let constant = &module.constants[id];
        let scalar = self.shape(constant.ty).0;
        if let Some(name) = self.constants.get(&id) {
            return Expr::atom(name);
        }
        match &constant.kind {
            &ConstKind::Int(value) => self.integer(scalar, value),
            &ConstKind::Float(bits) => self.float(scalar, f64::from_bits(bits)),
            ConstKind::String(text) => Expr::atom(string_literal(text.as_str())),
            ConstKind::Zero => self.zero(constant.ty),
            ConstKind::Composite(parts) => self.composite_constant(id, parts),
            &ConstKind::Spec(spec) => {
                let spec = &module.constants.specialization[spec];
                let (name, default) = (self.module_name(spec.name.as_str()), self.constant(spec.default));
                let declaration = self.dialect.specialization_constant(self, spec, &name, default);
                self.declarations.extend([&declaration, "\n\n"]);
                self.constants.insert(id, name.clone());
                Expr::atom(name)
            }
            ConstKind::SpecOp(..) if self.is_emulated(scalar) => self.lacks("64-bit specialization constants"),
            ConstKind::SpecOp(op, operands) => {
                let from = self.shape(module.constants[operands[0]].ty);
                let mut args: Vec<Expr> = operands.iter().map(|&operand| self.constant(operand)).collect();
                let first = args.remove(0);
                match *op {
                    SpecOp::Unary(UnaryOp::Negate) if self.target == Target::Cpp => first.pass_to("neg"),
                    SpecOp::Unary(op) => self.unary(op, first, from),
                    // As in `basic_operations`: GLSL leaves `%` of a negative number undefined.
                    SpecOp::Binary(slang_ir::BinaryOp::Remainder)
                        if self.target == Target::Glsl && scalar.is_signed() =>
                    {
                        let divisor = args.remove(0);
                        first.clone().binary("-", first.binary("/", divisor.clone()).binary("*", divisor))
                    }
                    SpecOp::Binary(op) => {
                        if let (Target::Cpp, Some(name)) =
                            (self.target, crate::targets::cpp::defined_binary(op, scalar))
                        {
                            return Expr::call(name, &[first, args.remove(0)]);
                        }
                        let right = self.shape(module.constants[operands[1]].ty).0;
                        self.binary(op, first, args.remove(0), from, right)
                    }
                    SpecOp::Select => self.choose(first, args.remove(0), args.remove(0), 1),
                    SpecOp::Convert => self.convert(first, from, scalar),
                }
            }
        }
    }

    /// For targets without specialization constants, where a macro stands in for the host.
    pub fn constant_from_macro(&mut self, constant: &SpecConstant, name: &str, default: Expr) -> String {
        let (type_name, id) = (self.type_name(constant.ty), format!("SLANG_CONSTANT_{}", constant.id));
        format!("#ifndef {id}\n#define {id} {default}\n#endif\nstatic const {type_name} {name} = {type_name}({id});")
    }

    fn composite_constant(&mut self, id: ConstId, parts: &[ConstId]) -> Expr {
        let ty = self.module.constants[id].ty;
        let kind = self.module.types.kind(ty);
        if matches!(kind, TypeKind::Vector(scalar, _) if !self.is_emulated(scalar))
            && parts.iter().all(|&part| part == parts[0])
        {
            let element = self.constant(parts[0]);
            return self.splat(element, ty);
        }
        // A table is declared once, where it needs no copy on the stack.
        if matches!(kind, TypeKind::Array(..)) && self.is_plain_constant(id) {
            let (name, value) = (self.module_name("table"), self.initializer(id));
            let declaration = self.declare(ty, &name);
            self.declarations.extend([self.dialect.constant_prefix(), " ", &declaration, " = ", &value.text, ";\n\n"]);
            self.constants.insert(id, name.clone());
            return Expr::atom(name);
        }
        let parts: Vec<Expr> = parts.iter().map(|&part| self.constant(part)).collect();
        self.construct(ty, parts)
    }

    /// Whether every target takes it as a constant expression.
    fn is_plain_constant(&self, id: ConstId) -> bool {
        match &self.module.constants[id].kind {
            ConstKind::Composite(parts) => parts.iter().all(|&part| self.is_plain_constant(part)),
            &ConstKind::Float(bits) => f64::from_bits(bits).is_finite(),
            ConstKind::Spec(_) | ConstKind::SpecOp(..) => false,
            _ => true,
        }
    }

    /// A constant as it may follow the `=` of a declaration.
    pub fn initializer(&mut self, id: ConstId) -> Expr {
        let constant = &self.module.constants[id];
        match &constant.kind {
            ConstKind::Composite(parts) if self.module.types.scalar_of(constant.ty).is_none() => {
                let parts = parts.iter().map(|&part| self.initializer(part)).collect();
                self.aggregate(constant.ty, parts)
            }
            _ => self.constant(id),
        }
    }

    /// A struct or array from its parts; in HLSL, only an initialiser.
    pub fn aggregate(&mut self, ty: Type, mut parts: Vec<Expr>) -> Expr {
        if parts.is_empty() {
            parts.push(Expr::atom("0u"));
        }
        let is_array = matches!(self.module.types.kind(ty), TypeKind::Array(..));
        match self.target {
            Target::Hlsl => Expr::loose(format!("{{ {} }}", Expr::list(&parts))),
            Target::Wgsl | Target::Glsl => Expr::call(&self.type_name(ty), &parts),
            _ if is_array => Expr::postfix(format!("{}{{{{ {} }}}}", self.type_name(ty), Expr::list(&parts))),
            _ => Expr::postfix(format!("{}{{ {} }}", self.type_name(ty), Expr::list(&parts))),
        }
    }

    pub fn zero(&mut self, ty: Type) -> Expr {
        let kind = self.module.types.kind(ty);
        match (self.target, kind) {
            (_, TypeKind::Scalar(scalar)) => self.integer(scalar, 0),
            (Target::Wgsl, _) => Expr::call(&self.type_name(ty), &[]),
            (Target::Hlsl, _) => Expr::atom("0").prefixed(&format!("({})", self.type_name(ty))),
            (_, TypeKind::Vector(scalar, _) | TypeKind::Matrix { element: scalar, .. }) => {
                self.integer(scalar, 0).pass_to(&self.type_name(ty))
            }
            (Target::Glsl, TypeKind::Struct(_)) => {
                let parts = self.module.types.fields(ty).iter().map(|field| self.zero(field.ty)).collect();
                self.aggregate(ty, parts)
            }
            (Target::Glsl, TypeKind::Array(element, Length::Fixed(count))) if count <= 16 => {
                let part = self.zero(element);
                self.aggregate(ty, vec![part; count.max(1) as usize])
            }
            (Target::Glsl, TypeKind::Array(element, _)) => {
                let array = self.type_name(ty);
                let filler = self.helper("zeros", &array, |p, name| {
                    let fill = format!("for (int i = 0; i < all_.length(); i++) all_[i] = {};", p.zero(element));
                    format!("{array} {name}() {{\n    {array} all_;\n    {fill}\n    return all_;\n}}")
                });
                Expr::call(&filler, &[])
            }
            (Target::Glsl, _) => Expr::atom("uvec2(0u)").pass_to(&self.type_name(ty)),
            (_, TypeKind::Pointer(_) | TypeKind::Buffer(_)) => {
                Expr::atom("nullptr").prefixed(&format!("({})", self.type_name(ty)))
            }
            _ => {
                let name = self.type_name(ty);
                if name.ends_with('*') { Expr::atom("nullptr") } else { Expr::postfix(name + "{}") }
            }
        }
    }
}
