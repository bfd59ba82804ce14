//! Where GLSL's types, declarations and operators depart from C's.

use super::textures::texture_type;
use super::{cooperative, operations, ray_data_location, specialized_arrays};
use crate::print::functions::Local;
use crate::print::names::Reserved;
use crate::print::operators::{Shape, binary_as_c, unary_as_c};
use crate::print::{DerivedConstant, Dialect, Expr, Literal, Printer, Subject, Syntax};
use crate::targets::glsl::passes::specialized_arrays::holds_specialized_array;
use slang_base::lists::*;
use slang_ir::{
    AddressSpace, BinaryOp, ConstId, Direction, Hint, Inst, Intrinsic, Length, Param, Pointer, Role, Scalar,
    SpecConstant, Type, TypeKind, UnaryOp, Value,
};
use std::cell::{Cell, RefCell};

static RESERVED: Reserved = Reserved::with_pattern(&[include_str!("reserved.txt")], &["gl_", "GL_"], is_built_in);

/// The types of textures, the operations on subgroups, and all that extensions add.
fn is_built_in(name: &str) -> bool {
    const VENDORS: [&str; 9] = ["AMD", "ARB", "ARM", "EXT", "INTEL", "KHR", "NV", "OES", "QCOM"];
    let after = |name, prefixes: &[&str]| prefixes.iter().find_map(|prefix| str::strip_prefix(name, prefix));
    let kinds = ["sampler", "texture", "image"];
    let shape = after(name, &kinds).or_else(|| after(after(name, &["f16", "i64", "u64", "i", "u"])?, &kinds));
    let is_texture = shape.is_some_and(|it| after(it, &["1D", "2D", "3D", "Cube", "Buffer"]).is_some());
    let is_subgroup = after(name, &["subgroup"]).is_some_and(|rest| rest.starts_with(char::is_uppercase));
    let stems = VENDORS.iter().filter_map(|vendor| name.strip_suffix(vendor));
    let is_extension = stems.any(|stem| stem.contains(char::is_lowercase));
    (is_texture || is_subgroup || is_extension) && !name.ends_with('_')
}

pub static SYNTAX: Syntax = Syntax {
    // glslang's parser has room for little more, and the SPIR-V that it writes for no more than 1,023.
    nesting_limit: 900,
    precise_prefix: "precise ",
    is_unnameable: |kind| kind == TypeKind::AccelerationStructure,
    ..Syntax::like_c("GLSL", &RESERVED)
};

/// A longer array of zeros is filled by a loop rather than written out.
const MAX_LISTED_ZEROS: u32 = 16;

#[derive(Default)]
pub struct Glsl {
    /// The types of pointers that are declared but not yet defined, with their names.
    undefined_pointers: RefCell<Vec<(Pointer, String)>>,
    /// A workgroup must then say how its invocations form quads.
    pub takes_derivatives: Cell<bool>,
    /// A fragment shader must then say what the interlock orders.
    pub has_interlock: Cell<bool>,
}

impl Glsl {
    pub fn next_undefined_pointer(&self) -> Option<(Pointer, String)> {
        self.undefined_pointers.borrow_mut().pop()
    }

    fn pointer_name(&self, p: &mut Printer, pointer: Pointer) -> String {
        p.require("GL_EXT_buffer_reference");
        p.require("GL_EXT_buffer_reference_uvec2");
        let wanted = format!("Ptr_{}", p.module.type_name(pointer.pointee));
        p.helper_named("pointer", Subject::Type(TypeKind::Pointer(pointer)), &wanted, |_, name| {
            self.undefined_pointers.borrow_mut().push((pointer, name.to_owned()));
            format!("layout(buffer_reference) buffer {name};")
        })
    }
}

/// The scalar's name, and what its vectors' and matrices' names start with.
pub fn scalar_names(p: &mut Printer, scalar: Scalar) -> (&'static str, &'static str) {
    let (name, prefix) = match scalar {
        Scalar::Bool => return ("bool", "b"),
        Scalar::I32 => return ("int", "i"),
        Scalar::U32 => return ("uint", "u"),
        Scalar::F32 => return ("float", ""),
        Scalar::F64 => return ("double", "d"),
        Scalar::F16 => ("float16_t", "f16"),
        Scalar::I8 => (scalar.name(), "i8"),
        Scalar::I16 => (scalar.name(), "i16"),
        Scalar::I64 => (scalar.name(), "i64"),
        Scalar::U8 => (scalar.name(), "u8"),
        Scalar::U16 => (scalar.name(), "u16"),
        Scalar::U64 => (scalar.name(), "u64"),
    };
    p.require("GL_EXT_shader_explicit_arithmetic_types");
    (name, prefix)
}

/// The extension that lets a wave exchange this scalar, unless it can without one.
fn wave_extension(scalar: Scalar) -> Option<&'static str> {
    match scalar {
        Scalar::I8 | Scalar::U8 => Some("GL_EXT_shader_subgroup_extended_types_int8"),
        Scalar::I16 | Scalar::U16 => Some("GL_EXT_shader_subgroup_extended_types_int16"),
        Scalar::I64 | Scalar::U64 => Some("GL_EXT_shader_subgroup_extended_types_int64"),
        Scalar::F16 => Some("GL_EXT_shader_subgroup_extended_types_float16"),
        Scalar::Bool | Scalar::I32 | Scalar::U32 | Scalar::F32 | Scalar::F64 => None,
    }
}

/// Operators on vectors give one `bool`, so those that work on each element are functions.
fn vector_logic(op: BinaryOp, [left, right]: [Expr; 2], count: u32) -> Expr {
    let all = |value: &str| Expr::atom(value).pass_to(&format!("bvec{count}"));
    let function = match op {
        BinaryOp::And => return Expr::call("mix", &[all("false"), right, left]),
        BinaryOp::Or => return Expr::call("mix", &[right, all("true"), left]),
        BinaryOp::Equal => "equal",
        BinaryOp::NotEqual | BinaryOp::Xor => "notEqual",
        BinaryOp::Less => "lessThan",
        BinaryOp::LessEqual => "lessThanEqual",
        BinaryOp::Greater => "greaterThan",
        BinaryOp::GreaterEqual => "greaterThanEqual",
        _ => unreachable!("arithmetic on `bool`s has been made that on integers"),
    };
    Expr::call(function, &[left, right])
}

impl Dialect for Glsl {
    fn type_name(&self, p: &mut Printer, kind: TypeKind) -> String {
        match kind {
            TypeKind::Void => "void".to_owned(),
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => scalar_names(p, scalar).0.to_owned(),
            TypeKind::Vector(scalar, count) => format!("{}vec{count}", scalar_names(p, scalar).1),
            TypeKind::Matrix { element, rows, columns } if rows == columns => {
                format!("{}mat{rows}", scalar_names(p, element).1)
            }
            TypeKind::Matrix { element, rows, columns } => format!("{}mat{rows}x{columns}", scalar_names(p, element).1),
            TypeKind::Array(element, length) => {
                let (element, lengths) = p.peel_arrays(element);
                p.type_name(element) + &p.brackets(&[length]) + &p.brackets(&lengths)
            }
            TypeKind::Patch { element, count, .. } => self.type_name(p, TypeKind::Array(element, Length::Fixed(count))),
            TypeKind::Texture(texture) => texture_type(p, texture),
            TypeKind::Sampler { comparison } => if comparison { "samplerShadow" } else { "sampler" }.to_owned(),
            TypeKind::DescriptorHandle(_) => "uvec2".to_owned(),
            TypeKind::AccelerationStructure => {
                // The stages of a ray pipeline have it already.
                if !p.module.entry_points.iter().any(|entry| entry.stage.is_ray_tracing()) {
                    p.require("GL_EXT_ray_query");
                }
                "accelerationStructureEXT".to_owned()
            }
            TypeKind::RayQuery { .. } => {
                p.require("GL_EXT_ray_query");
                "rayQueryEXT".to_owned()
            }
            TypeKind::Cooperative(cooperative) => cooperative::type_name(p, cooperative),
            TypeKind::HitObject => {
                p.require("GL_NV_shader_invocation_reorder");
                "hitObjectNV".to_owned()
            }
            TypeKind::Pointer(pointer) if pointer.space == AddressSpace::Device => self.pointer_name(p, pointer),
            TypeKind::Pointer(_) => p.lacks_word("pointers to memory other than a device's buffers"),
            TypeKind::String => p.lacks_word("strings"),
            _ => p.lacks_word("values of this type"),
        }
    }

    fn declarator(&self, p: &mut Printer, ty: Type, name: &str) -> String {
        p.declarator_with_brackets(ty, name)
    }

    fn specialized_length(&self, p: &mut Printer, count: ConstId) -> Expr {
        let is_word = p.shape(p.module.constants[count].ty).0.bits() == 32;
        if is_word { p.constant(count) } else { p.constant(count).pass_to("uint") }
    }

    fn specialization_constant(&self, p: &mut Printer, constant: &SpecConstant, name: &str, default: Expr) -> String {
        format!("layout(constant_id = {}) const {} = {default};", constant.id, p.declarator(constant.ty, name))
    }

    /// glslang follows a constant through all that it is made from, on its stack, so a long one is a plain variable.
    fn derived_constant(&self, p: &mut Printer, constant: DerivedConstant) -> (String, Expr) {
        let DerivedConstant { name, ty, value, may_size_array } = constant;
        let qualifier = if may_size_array { "const " } else { "" };
        (format!("{qualifier}{} = {value};", p.declarator(ty, name)), Expr::atom(name))
    }

    fn parameter(&self, p: &mut Printer, param: &Param, name: &str) -> String {
        if !p.is_reference(param.ty) {
            return p.declarator(param.ty, name);
        }
        let ty = p.module.types.pointee(param.ty);
        let direction = match param.direction {
            // These are always passed by reference, and take no qualifier.
            _ if p.module.types.kind(ty).is_ray_object() => "",
            Direction::ConstRef => "",
            Direction::Out => "out ",
            _ => "inout ",
        };
        format!("{direction}{}", p.declarator(ty, name))
    }

    fn declare_local(&self, p: &mut Printer, mut local: Local) {
        let assigned_later = local.value.take_if(|_| holds_specialized_array(p.module, local.ty));
        let (ty, place) = (local.ty, local.place.clone());
        p.declare_local_as_c(local);
        if let Some(value) = assigned_later {
            let assignment = p.assignment(ty, place, value);
            p.evaluate(assignment);
        }
    }

    fn hint(&self, p: &mut Printer, hint: Hint) -> &'static str {
        p.require("GL_EXT_control_flow_attributes");
        match hint {
            Hint::None => "",
            Hint::Flatten => "[[flatten]] ",
            Hint::Branch => "[[branch]] ",
            Hint::Unroll | Hint::ForceUnroll => "[[unroll]] ",
            Hint::DontUnroll => "[[dont_unroll]] ",
        }
    }

    fn literal(&self, p: &mut Printer, literal: Literal) -> Expr {
        let name = scalar_names(p, literal.scalar).0;
        match literal.scalar {
            Scalar::Bool | Scalar::I32 | Scalar::F32 => literal.with_suffix(""),
            Scalar::U32 => literal.with_suffix("u"),
            Scalar::I64 => literal.with_suffix("l"),
            Scalar::U64 => literal.with_suffix("ul"),
            Scalar::F64 => literal.with_suffix("lf"),
            Scalar::I8 | Scalar::U8 | Scalar::I16 | Scalar::U16 | Scalar::F16 => literal.converted_to(name),
        }
    }

    fn float_from_bits(&self, _: &mut Printer, bits: Expr) -> Expr {
        bits.pass_to("uintBitsToFloat")
    }

    fn zero(&self, p: &mut Printer, ty: Type) -> Expr {
        match p.module.types.kind(ty) {
            TypeKind::Vector(scalar, _) | TypeKind::Matrix { element: scalar, .. } => {
                p.integer(scalar, 0).pass_to(&p.type_name(ty))
            }
            TypeKind::Cooperative(cooperative) => {
                let zero = p.integer(cooperative.element().unwrap_or(Scalar::U32), 0);
                self.splat(p, zero, ty)
            }
            TypeKind::Struct(_) => {
                let parts = p.module.types.fields(ty).iter().mapped(|field| p.zero(field.ty));
                p.aggregate(ty, parts)
            }
            TypeKind::Array(element, Length::Fixed(count @ ..=MAX_LISTED_ZEROS)) => {
                let part = p.zero(element);
                p.aggregate(ty, vec![part; count.max(1) as usize])
            }
            TypeKind::Array(element, _) => {
                let array = p.type_name(ty);
                let filler = p.helper("zeros", p.subject_of(ty), |p, name| {
                    let fill = format!("for (int i = 0; i < all_.length(); i++) all_[i] = {};", p.zero(element));
                    format!("{array} {name}() {{\n    {array} all_;\n    {fill}\n    return all_;\n}}")
                });
                Expr::call(&filler, &[])
            }
            // A pointer or a handle.
            _ => Expr::atom("0u").pass_to("uvec2").pass_to(&p.type_name(ty)),
        }
    }

    fn splat(&self, p: &mut Printer, element: Expr, ty: Type) -> Expr {
        cooperative::stored_element(p, element, ty).pass_to(&p.type_name(ty))
    }

    fn operation(&self, p: &mut Printer, inst: &Inst) -> Option<Expr> {
        cooperative::operation(p, inst).or_else(|| operations::print(p, self, inst))
    }

    fn unary(&self, p: &mut Printer, op: UnaryOp, operand: Expr, shape: Shape) -> Expr {
        match (op, shape) {
            (UnaryOp::Not, (Scalar::Bool, 2..)) => operand.pass_to("not"),
            _ => unary_as_c(p, op, operand, shape),
        }
    }

    fn binary(&self, p: &mut Printer, op: BinaryOp, operands: [Expr; 2], (scalar, count): Shape) -> Expr {
        if count > 1 && (op.is_comparison() || scalar == Scalar::Bool) {
            return vector_logic(op, operands, count);
        }
        // `%` of a negative number is undefined. Only constants get here with one, and they may be written twice.
        if op == BinaryOp::Remainder && scalar.is_signed() {
            let [dividend, divisor] = operands;
            let quotient = dividend.clone().binary(BinaryOp::Divide, divisor.clone());
            return dividend.binary(BinaryOp::Subtract, quotient.binary(BinaryOp::Multiply, divisor));
        }
        binary_as_c(p, op, operands, (scalar, count))
    }

    fn shift_count(&self, _: Scalar) -> Option<Scalar> {
        None
    }

    fn can_choose(&self, p: &mut Printer, ty: Type) -> bool {
        !holds_specialized_array(p.module, ty)
    }

    fn choose(&self, _: &mut Printer, condition: Expr, count: u32, [if_true, if_false]: [Expr; 2], _: Type) -> Expr {
        if count == 1 {
            condition.ternary(if_true, if_false)
        } else {
            Expr::call("mix", &[if_false, if_true, condition])
        }
    }

    fn assignment(&self, p: &mut Printer, ty: Type, place: Expr, value: Expr) -> Expr {
        match holds_specialized_array(p.module, ty) {
            true => Expr::call(&specialized_arrays::assigner(p, ty), &[place, value]),
            false => place.assign(value),
        }
    }

    fn prepare_intrinsic(&self, p: &mut Printer, intrinsic: &Intrinsic, call: &Inst) {
        match (intrinsic.role, call.args.first()) {
            (Some(Role::Derivative), _) => self.takes_derivatives.set(true),
            (Some(Role::BeginInterlock | Role::EndInterlock), _) => self.has_interlock.set(true),
            (Some(Role::Wave), Some(&value)) => {
                wave_extension(p.shape_of(value).0).into_iter().for_each(|it| p.require(it))
            }
            _ => {}
        }
    }

    fn intrinsic_argument(&self, p: &mut Printer, call: &Inst, position: usize) -> Expr {
        match call.args[position] {
            Value::Global(global) if let Some(location) = ray_data_location(p.module, global) => Expr::count(location),
            value => cooperative::argument(p, call, value).unwrap_or_else(|| p.value(value)),
        }
    }
}
