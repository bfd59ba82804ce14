//! Names types and constants, declaring each at the top of the module when it is first needed.

use super::names::Scope;
use super::printer::Printer;
use super::syntax::{Expr, float_digits, string_literal};
use slang_ir::{ConstId, ConstKind, Length, Scalar, SpecOp, StructId, Target, Type, TypeKind, UnaryOp};

impl Printer<'_> {
    pub fn type_name(&mut self, ty: Type) -> String {
        match self.module.types.kind(ty) {
            TypeKind::Struct(id) => self.struct_name(id),
            kind => self.dialect.type_name(self, kind),
        }
    }

    pub fn vector_name(&mut self, scalar: Scalar, count: u32) -> String {
        self.dialect
            .type_name(self, if count == 1 { TypeKind::Scalar(scalar) } else { TypeKind::Vector(scalar, count) })
    }

    /// Empty if unbounded.
    pub fn length(&mut self, length: Length) -> String {
        match length {
            Length::Fixed(count) => count.max(1).to_string(),
            Length::Specialized(count) => self.constant(count).text,
            Length::Unbounded => String::new(),
        }
    }

    pub fn brackets(&mut self, lengths: &[Length]) -> String {
        lengths.iter().map(|&length| format!("[{}]", self.length(length))).collect()
    }

    /// `name` with its type, as in a variable, field or parameter.
    pub fn declare(&mut self, ty: Type, name: &str) -> String {
        match self.target {
            Target::Wgsl => [name, ": ", &self.type_name(ty)].concat(),
            Target::Glsl | Target::Hlsl => {
                let (element, lengths) = self.peel_arrays(ty);
                [&self.type_name(element), " ", name, &self.brackets(&lengths)].concat()
            }
            _ => [&self.type_name(ty), " ", name].concat(),
        }
    }

    pub fn field_name(&mut self, id: StructId, index: u32) -> &str {
        let (definition, reserved) = (&self.module.types.structs[id], self.dialect.reserved());
        let names = self.field_names.entry(id).or_insert_with(|| {
            let (mut scope, none) = (Scope::default(), Scope::default());
            definition.fields.iter().map(|field| scope.claim(field.name.as_str(), reserved, &none)).collect()
        });
        &names[index as usize]
    }

    fn struct_name(&mut self, id: StructId) -> String {
        if let Some(name) = self.structs.get(&id) {
            return name.clone();
        }
        let definition = &self.module.types.structs[id];
        let wanted = definition.name.as_str();
        let is_builtin = matches!(wanted, "RayDesc" | "BuiltInTriangleIntersectionAttributes");
        if self.target == Target::Hlsl && is_builtin && definition.module.is_none() {
            return wanted.to_owned();
        }
        let announced = self.announced.iter().find(|known| known.0 == id).map(|known| known.1.clone());
        let name = announced.unwrap_or_else(|| self.module_name(wanted));
        self.structs.insert(id, name.clone());
        let fields = self.fields(id);
        let end = if self.target == Target::Wgsl { "}\n\n" } else { "};\n\n" };
        let mark = self.mark(definition.span.or(self.span));
        self.declarations.extend([&mark, "struct ", &name, " {\n", &fields, end]);
        name
    }

    /// What a buffer or device pointer points to, in C++, where a struct need not be defined yet.
    pub fn pointee_name(&mut self, handle: TypeKind) -> String {
        if let TypeKind::Pointer(pointer) = handle {
            if pointer.pointee == Type::VOID {
                return "void".to_owned();
            }
            self.announce_contents(handle);
        }
        let ty = self.pointee_type(handle);
        let announced = self.announced.iter().find(|known| TypeKind::Struct(known.0) == self.module.types.kind(ty));
        announced.map(|known| known.1.clone()).unwrap_or_else(|| self.type_name(ty))
    }

    fn pointee_type(&mut self, handle: TypeKind) -> Type {
        let ty = self.contents(handle);
        match self.module.types.kind(ty) {
            TypeKind::Array(element, Length::Unbounded) => element,
            _ => ty,
        }
    }

    /// Declares the struct that a buffer or device pointer holds, and leaves its definition to [`Self::define_pointees`].
    pub fn announce_contents(&mut self, handle: TypeKind) {
        if !matches!(handle, TypeKind::Buffer(_) | TypeKind::Pointer(_)) {
            return;
        }
        let ty = self.pointee_type(handle);
        let TypeKind::Struct(id) = self.module.types.kind(ty) else { return };
        if self.announced.iter().all(|known| known.0 != id) {
            let defined = self.structs.get(&id).cloned();
            let name = defined.unwrap_or_else(|| self.module_name(self.module.types.structs[id].name.as_str()));
            self.declarations.extend(["struct ", &name, ";\n\n"]);
            self.announced.push((id, name));
        }
    }

    /// Defines the structs that only pointers have named so far.
    pub fn define_pointees(&mut self) {
        let mut index = 0;
        while let Some(&(id, _)) = self.announced.get(index) {
            self.struct_name(id);
            index += 1;
        }
    }

    /// The lines between a struct's braces, with the padding that its place in a buffer calls for.
    pub fn fields(&mut self, id: StructId) -> String {
        let (definition, padding) = (&self.module.types.structs[id], self.storage.padding.get(&id));
        let end = if self.target == Target::Wgsl { ",\n" } else { ";\n" };
        let mut text = String::new();
        if let Some(padding) = padding {
            self.pad(&mut text, 0, padding.leading, end);
        }
        for (index, field) in definition.fields.iter().enumerate() {
            let name = self.field_name(id, index as u32).to_owned();
            let mut gap = padding.map(|padding| padding.fields[index]).unwrap_or_default();
            text.extend(["    ", &self.mark(field.span.or(self.span))]);
            if self.target == Target::Wgsl && gap.after > 0 {
                text.push_str(&format!("@size({}) ", gap.size + std::mem::take(&mut gap.after)));
            }
            text.push_str(&self.dialect.qualifiers(&field.annotations));
            text.push_str(if gap.packed { "packed_" } else { "" });
            text.extend([
                &self.declare(self.dialect.field_type(field), &name),
                &self.dialect.suffix(&field.annotations),
                end,
            ]);
            self.pad(&mut text, gap.offset + gap.size, gap.after, end);
        }
        if definition.fields.is_empty() {
            text.extend(["    ", &self.declare(Type::UINT, "_empty"), end]);
        }
        text
    }

    fn pad(&mut self, text: &mut String, mut offset: u32, size: u32, end: &str) {
        let limit = offset + size;
        while offset < limit {
            let (room, name) = (limit - offset, format!("_pad{offset}"));
            let (declaration, taken) = if self.target == Target::Wgsl {
                (format!("@size({room}) {name}: u32"), room)
            } else if offset.is_multiple_of(16) && room >= 64 {
                let vector =
                    if self.target == Target::Msl { "packed_uint4".into() } else { self.vector_name(Scalar::U32, 4) };
                (format!("{vector} {name}[{}]", room / 16), room / 16 * 16)
            } else {
                let fits = |scalar: &Scalar| offset.is_multiple_of(scalar.bits() / 8) && room >= scalar.bits() / 8;
                let scalar = [Scalar::U32, Scalar::U16].into_iter().find(fits).unwrap_or(Scalar::U8);
                (self.declare(Type::scalar(scalar), &name), scalar.bits() / 8)
            };
            text.extend(["    ", &declaration, end]);
            offset += taken;
        }
    }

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
        super::is_emulated(self.module, scalar)
    }

    /// A scalar or vector of this shape, with another element.
    pub fn convert(&mut self, value: Expr, (from, count): (Scalar, u32), to: Scalar) -> Expr {
        if self.is_emulated(from) || self.is_emulated(to) {
            return super::wgsl::wide_integers::convert(self, value, from, to);
        }
        if from == to { value } else { value.pass_to(&self.vector_name(to, count)) }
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
                        if let (Target::Cpp, Some(name)) = (self.target, super::cpp::defined_binary(op, scalar)) {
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
