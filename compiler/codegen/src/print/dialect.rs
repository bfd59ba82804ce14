//! What differs between the languages. The defaults are those of C.

use super::functions::Local;
use super::names::Reserved;
use super::operators::{self, Shape};
use super::{DerivedConstant, Expr, Literal, Printer};
use crate::passes::memory::storage::FieldBytes;
use slang_ir::{
    BinaryOp, ConstId, Field, Function, Hint, Inst, Intrinsic, Param, Scalar, SpecConstant, SpecOp, Struct, Type,
    TypeKind, UnaryOp,
};

/// The facts of a language that need no code to state.
pub struct Syntax {
    /// What messages call it.
    pub name: &'static str,
    pub reserved: &'static Reserved,
    /// How deep blocks may nest, a function's own included.
    pub nesting_limit: usize,
    /// What starts the declaration of a constant at the top of the module.
    pub constant_prefix: &'static str,
    /// What starts a variable whose arithmetic must be neither fused nor reordered.
    pub precise_prefix: &'static str,
    pub field_end: &'static str,
    pub struct_end: &'static str,
    /// Whether `a += b` means just what `a = a + b` is printed as.
    pub has_compound_assignment: bool,
    /// Whether arithmetic on narrow integers gives an `int`.
    pub promotes_narrow_integers: bool,
    /// Whether an `inout` parameter is a pointer, which callers and callees must spell out.
    pub references_are_pointers: bool,
    /// Whether a result that nothing uses must be assigned to `_`.
    pub must_use_results: bool,
    /// Whether it has `loop` and `continuing`, in place of `do` and of a `for` with several steps.
    pub has_continuing_blocks: bool,
    /// If they do not, a case needs no `break`, lists its values together, and one must be the default.
    pub cases_fall_through: bool,
    pub has_variable_sample_offsets: bool,
    /// Whether a function must end in `return` even where every branch before it has one. Tint warns of that.
    pub wants_last_return: bool,
    /// The types that no variable can have, so that a value of one is written out at each use.
    pub is_unnameable: fn(TypeKind) -> bool,
}

impl Syntax {
    /// As C has it, for a language to start from.
    pub const fn like_c(name: &'static str, reserved: &'static Reserved) -> Syntax {
        Syntax {
            name,
            reserved,
            // A little under the 256 brackets that clang, and so DXC and Metal, allow.
            nesting_limit: 250,
            constant_prefix: "const",
            precise_prefix: "",
            field_end: ";",
            struct_end: "};",
            has_compound_assignment: true,
            promotes_narrow_integers: false,
            references_are_pointers: false,
            must_use_results: false,
            has_continuing_blocks: false,
            cases_fall_through: true,
            has_variable_sample_offsets: false,
            wants_last_return: true,
            is_unnameable: |_| false,
        }
    }
}

/// The parts of a language that take code to write. A dialect keeps any state of its own in cells.
pub trait Dialect {
    // Types and declarations.

    /// Any type but a struct.
    fn type_name(&self, p: &mut Printer, kind: TypeKind) -> String;

    /// The name of a struct that the language has already.
    fn builtin_struct(&self, _: &Struct) -> Option<&'static str> {
        None
    }

    /// `name` with its type, as in a variable, a field or a parameter.
    fn declarator(&self, p: &mut Printer, ty: Type, name: &str) -> String {
        [&p.type_name(ty), " ", name].concat()
    }

    /// The length of an array that a specialization constant sizes.
    fn specialized_length(&self, p: &mut Printer, count: ConstId) -> Expr {
        p.constant(count)
    }

    /// Declares a field. It may take up the padding after it, by lowering [`FieldBytes::after`].
    fn field(&self, p: &mut Printer, field: &Field, name: &str, _: &mut FieldBytes) -> String {
        p.declarator(field.ty, name)
    }

    /// What stands between `struct` and the name. It is empty, or ends with a space.
    fn struct_attribute(&self, _: &Struct) -> &'static str {
        ""
    }

    /// What a field's declaration ends with because of the struct that it is in.
    fn field_suffix(&self, _: &Struct, _: &Field) -> String {
        String::new()
    }

    /// Declares a field that fills some of the `room` bytes at `offset`, and tells how many.
    fn padding(&self, p: &mut Printer, name: &str, offset: u32, room: u32) -> (String, u32) {
        p.padding_of_integers(name, offset, room, |p| p.vector_name(Scalar::U32, 4))
    }

    /// Declares, at the top of the module, a constant that the host may set.
    fn specialization_constant(&self, p: &mut Printer, constant: &SpecConstant, name: &str, default: Expr) -> String;

    /// Declares, at the top of the module, a value made from such constants, and gives what then stands for it.
    fn derived_constant(&self, p: &mut Printer, constant: DerivedConstant) -> (String, Expr) {
        let DerivedConstant { name, ty, value, .. } = constant;
        (format!("{} {} = {value};", p.syntax.constant_prefix, p.declarator(ty, name)), Expr::atom(name))
    }

    // Functions and statements.

    fn parameter(&self, p: &mut Printer, param: &Param, name: &str) -> String;

    /// All that comes before a function's body. `params` have commas between them.
    fn signature(&self, p: &mut Printer, function: &Function, name: &str, params: &str) -> String {
        format!("{} {name}({params})", p.type_name(function.result))
    }

    /// Starts the body of a function whose arithmetic must be neither fused nor reordered.
    fn start_precise_function(&self, _: &mut Printer) {}

    /// Emits the declaration of a local.
    fn declare_local(&self, p: &mut Printer, local: Local) {
        p.declare_local_as_c(local);
    }

    /// What a variable starts with, where leaving it undefined will not do.
    fn initial_value(&self, _: &mut Printer, _variable: &Inst) -> Option<Expr> {
        None
    }

    /// The attribute of a branch or a loop, with a space after it.
    fn hint(&self, _: &mut Printer, _: Hint) -> &'static str {
        ""
    }

    // Values.

    /// A finite number.
    fn literal(&self, p: &mut Printer, literal: Literal) -> Expr;

    /// The `float` that has these bits, for infinities and NaNs.
    fn float_from_bits(&self, p: &mut Printer, bits: Expr) -> Expr;

    /// Any type but a scalar.
    fn zero(&self, p: &mut Printer, ty: Type) -> Expr;

    /// A struct or an array from its parts, as it may follow the `=` of a declaration.
    fn aggregate(&self, p: &mut Printer, ty: Type, parts: Vec<Expr>) -> Expr {
        Expr::call(&p.type_name(ty), &parts)
    }

    /// As [`Self::aggregate`], anywhere in an expression.
    fn aggregate_operand(&self, p: &mut Printer, ty: Type, parts: Vec<Expr>) -> Expr {
        p.aggregate(ty, parts)
    }

    /// A vector or a matrix with `element` everywhere.
    fn splat(&self, p: &mut Printer, element: Expr, ty: Type) -> Expr {
        element.pass_to(&p.type_name(ty))
    }

    /// Whether the language has this scalar only as something else, so that its literals and vectors are not C's.
    fn emulates(&self, _: Scalar) -> bool {
        false
    }

    // Operations.

    /// `None` leaves the operation to the printer.
    fn operation(&self, p: &mut Printer, inst: &Inst) -> Option<Expr>;

    /// An operation on specialization constants. `None` has it written as at run time.
    fn constant_operation(&self, _: &mut Printer, _: SpecOp, _operands: &[ConstId], _: Type) -> Option<Expr> {
        None
    }

    /// Gives a scalar or a vector another element, which is not the one that it has.
    fn convert(&self, p: &mut Printer, value: Expr, (_, count): Shape, to: Scalar) -> Expr {
        value.pass_to(&p.vector_name(to, count))
    }

    fn unary(&self, p: &mut Printer, op: UnaryOp, operand: Expr, shape: Shape) -> Expr {
        operators::unary_as_c(p, op, operand, shape)
    }

    /// `shape` is that of the left operand. The right one has it too, but for a shift's count.
    fn binary(&self, p: &mut Printer, op: BinaryOp, operands: [Expr; 2], shape: Shape) -> Expr {
        operators::binary_as_c(p, op, operands, shape)
    }

    /// The element that the count must have, in a shift of `shifted`s; `None` if any integer will do.
    fn shift_count(&self, shifted: Scalar) -> Option<Scalar> {
        Some(shifted)
    }

    /// Whether [`Self::choose`] can pick between two values of this type.
    fn can_choose(&self, _: &mut Printer, _: Type) -> bool {
        true
    }

    /// Picks between two values of type `ty`, by a condition of `count` elements.
    fn choose(&self, _: &mut Printer, condition: Expr, count: u32, values: [Expr; 2], _ty: Type) -> Expr {
        operators::choose_as_c(condition, count, values)
    }

    fn assignment(&self, _: &mut Printer, _: Type, place: Expr, value: Expr) -> Expr {
        place.assign(value)
    }

    /// Asks for what a call of an intrinsic needs, beyond the extensions that its spelling names.
    fn prepare_intrinsic(&self, _: &mut Printer, _: &Intrinsic, _call: &Inst) {}

    /// One of the arguments in a call of an intrinsic.
    fn intrinsic_argument(&self, p: &mut Printer, call: &Inst, position: usize) -> Expr {
        p.value(call.args[position])
    }
}
