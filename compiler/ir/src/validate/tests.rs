//! Gives the validator wrong IR, each piece beside a right twin.

use super::{Shorthand, validate};
use crate::layout::{Layout, MatrixOrder, Rules};
use crate::*;
use slang_base::{Span, Symbol};

const LAYOUT: Layout = Layout { rules: Rules::Std430, order: MatrixOrder::RowMajor };

fn new_module() -> Module {
    let layouts = DefaultLayouts {
        uniform: LAYOUT,
        parameter_block: LAYOUT,
        storage: LAYOUT,
        push_constant: LAYOUT,
        entry_buffer: LAYOUT,
        pointer: LAYOUT,
    };
    Module::new(Target::SpirV, layouts)
}

fn function_taking(params: &[Type], result: Type) -> Function {
    let params = params.iter().map(|&ty| Param::new("operand", ty, Direction::In)).collect();
    Function::new(Symbol::new("tested"), params, result, Span::NONE)
}

fn judge(module: &Module, function: Function, shorthands: &[Shorthand]) -> Result<(), String> {
    let mut module = module.clone();
    module.exports = vec![module.functions.push(function)];
    validate(&module, shorthands)
}

fn add_inst(function: &mut Function, op: Op, args: Vec<Value>, ty: Type) -> InstId {
    function.insts.push(Inst { op, args: crate::Args::List(args), ty, name: None, span: Span::NONE })
}

fn takes(module: &Module, op: Op, args: &[Type], result: Type, shorthands: &[Shorthand]) -> bool {
    let mut function = function_taking(args, Type::VOID);
    let inst = add_inst(&mut function, op, (0..args.len() as u32).map(Value::Param).collect(), result);
    function.body = vec![Stmt::Eval(inst)];
    judge(module, function, shorthands).is_ok()
}

/// A right use of each operation: its argument types and its result.
fn right_uses(module: &mut Module) -> Vec<(Op, Vec<Type>, Type)> {
    let (void, bool, int, uint, float) = (Type::VOID, Type::BOOL, Type::INT, Type::UINT, Type::FLOAT);
    let callee = module.functions.push(function_taking(&[int], void));
    let types = &mut module.types;
    let [float2, float3, float4] = [2, 3, 4].map(|count| types.vector(Scalar::F32, count));
    let [uint2, uint3] = [2, 3].map(|count| types.vector(Scalar::U32, count));
    let float2x3 = types.intern(TypeKind::Matrix { element: Scalar::F32, rows: 2, columns: 3 });
    let float3x2 = types.transposed(float2x3);
    let record = types.invent_struct("Record", vec![Field::new("count".into(), int, Span::NONE)], Span::NONE);
    let stream = types.intern(TypeKind::Stream { topology: Topology::Points, vertex: record });
    let [to_int, to_float, to_float3, to_record, to_stream] =
        [int, float, float3, record, stream].map(|ty| types.pointer(ty, AddressSpace::Function, None));
    let words = types.intern(TypeKind::Array(uint, Length::Unbounded));
    let counter = types.intern(TypeKind::Atomic(Scalar::I32));
    let [to_words, to_word, to_counter] =
        [words, uint, counter].map(|ty| types.pointer(ty, AddressSpace::Storage, Some(LAYOUT)));
    let [bytes, block] = [BufferKind::ByteAddress, BufferKind::ParameterBlock].map(|kind| {
        types.intern(TypeKind::Buffer(Buffer { kind, element: uint, access: Access::ReadWrite, layout: LAYOUT }))
    });
    let image = types.intern(TypeKind::Texture(Texture {
        shape: Shape::D2,
        texel: float4,
        access: Access::ReadWrite,
        arrayed: false,
        multisampled: false,
        depth: false,
        combined: false,
        format: None,
    }));
    let to_texel = types.pointer(float4, AddressSpace::Texel, None);
    let sampler = types.intern(TypeKind::Sampler { comparison: false });
    let handle = types.intern(TypeKind::DescriptorHandle(sampler));
    let string = types.intern(TypeKind::String);
    let at = TextureOperands::default().with(TextureOperand::Coordinate);
    let sampled = at.with(TextureOperand::Sampler);
    vec![
        (Op::Variable, vec![], to_int),
        (Op::Load, vec![to_int], int),
        (Op::Store, vec![to_int, int], void),
        (Op::FieldPointer(0), vec![to_record], to_int),
        (Op::ElementPointer, vec![to_float3, uint], to_float),
        (Op::OffsetPointer, vec![to_int, int], to_int),
        (Op::Field(0), vec![record], int),
        (Op::Element, vec![float2x3, int], float3),
        (Op::Swizzle(Swizzle::new(&[2, 0])), vec![float3], float2),
        (Op::Construct, vec![float3, float3], float2x3),
        (Op::Splat, vec![float], float2x3),
        (Op::Convert, vec![uint3], float3),
        (Op::Bitcast, vec![handle], uint2),
        (Op::Unary(UnaryOp::Not), vec![uint3], uint3),
        (Op::Binary(BinaryOp::Add), vec![float3, float3], float3),
        (Op::Binary(BinaryOp::ShiftLeft), vec![int, uint], int),
        (Op::Binary(BinaryOp::Less), vec![float, float], bool),
        (Op::Select, vec![bool, record, record], record),
        (Op::MatrixMultiply, vec![float2x3, float3], float2),
        (Op::Transpose, vec![float2x3], float3x2),
        (Op::Call(callee), vec![int], void),
        (Op::BufferPointer, vec![bytes], to_words),
        (Op::BlockAt, vec![to_record], block),
        (Op::ArrayLength, vec![to_words], uint),
        (Op::BufferStride, vec![bytes], uint),
        (Op::CounterPointer, vec![bytes], to_counter),
        (Op::ByteLoad, vec![bytes, uint], record),
        (Op::ByteStore, vec![bytes, uint, record], void),
        (Op::BytePointer, vec![bytes, uint], to_word),
        (Op::Atomic(AtomicOp::CompareExchange), vec![to_counter, int, int], int),
        (Op::Texture(TextureOp::Sample, sampled), vec![image, sampler, float2], float4),
        (Op::Texture(TextureOp::Gather, sampled), vec![image, sampler, float2], float4),
        (Op::Texture(TextureOp::LevelOfDetail, sampled), vec![image, sampler, float2], float2),
        (Op::Texture(TextureOp::Load, at), vec![image, uint2], float4),
        (Op::Texture(TextureOp::Store, at.with(TextureOperand::Value)), vec![image, uint2, float4], void),
        (Op::Texture(TextureOp::TexelPointer, at), vec![image, uint2], to_texel),
        (Op::Texture(TextureOp::Size, TextureOperands::default()), vec![image], uint2),
        (Op::Texture(TextureOp::LevelCount, TextureOperands::default()), vec![image], uint),
        (Op::Barrier(Barrier::default()), vec![], void),
        (Op::NonUniform, vec![uint], uint),
        (Op::ResolveHandle, vec![handle], sampler),
        (Op::HandleOf, vec![sampler], handle),
        (Op::Printf, vec![string], void),
        (Op::Discard, vec![], void),
        (Op::Detach, vec![float], float),
        (Op::SetMeshOutputCounts, vec![uint, uint], void),
        (Op::DispatchMesh, vec![uint, uint, uint, to_record], void),
        (Op::EmitVertex, vec![to_stream, record], void),
        (Op::EndPrimitive, vec![to_stream], void),
        (Op::WorkgroupSize, vec![], uint3),
    ]
}

#[test]
fn each_operation_refuses_a_stranger_in_each_place() {
    let mut module = new_module();
    let stranger = module.types.invent_struct("Stranger", Vec::new(), Span::NONE);
    for (op, args, result) in right_uses(&mut module) {
        assert!(takes(&module, op, &args, result, &[]), "{op:?} is right");
        // A byte-address buffer holds any plain type, and `printf` takes any count of values.
        assert_eq!(takes(&module, op, &args, stranger, &[]), op == Op::ByteLoad, "{op:?} with a wrong result");
        let longer = [&args[..], &[stranger]].concat();
        assert_eq!(takes(&module, op, &longer, result, &[]), op == Op::Printf, "{op:?} with an extra argument");
        for position in 0..args.len() {
            let mut wrong = args.clone();
            wrong[position] = stranger;
            let is_free = op == Op::ByteStore && position == 2;
            assert_eq!(takes(&module, op, &wrong, result, &[]), is_free, "{op:?} with a wrong argument {position}");
        }
    }
}

#[test]
fn numbers_must_agree_in_element_and_size() {
    let mut module = new_module();
    let [float2, float3] = [2, 3].map(|count| module.types.vector(Scalar::F32, count));
    let fixed = module.types.pointer(Type::INT, AddressSpace::Uniform, Some(LAYOUT));
    let wrong_uses = [
        (Op::Binary(BinaryOp::Add), vec![Type::INT, Type::UINT], Type::INT),
        (Op::Binary(BinaryOp::Add), vec![Type::BOOL, Type::BOOL], Type::BOOL),
        (Op::Binary(BinaryOp::Xor), vec![Type::FLOAT, Type::FLOAT], Type::FLOAT),
        (Op::Binary(BinaryOp::Less), vec![float2, float2], Type::BOOL),
        (Op::Swizzle(Swizzle::new(&[0, 2])), vec![float2], float2),
        (Op::Convert, vec![float3], float2),
        (Op::Bitcast, vec![float2], Type::UINT),
        (Op::Element, vec![float2, Type::FLOAT], Type::FLOAT),
        (Op::Store, vec![fixed, Type::INT], Type::VOID),
    ];
    for (op, args, result) in wrong_uses {
        assert!(!takes(&module, op, &args, result, &[]), "{op:?}");
    }
}

#[test]
fn a_shorthand_is_wrong_until_a_pass_introduces_it() {
    let mut module = new_module();
    let [float2, float3] = [2, 3].map(|count| module.types.vector(Scalar::F32, count));
    let uses = [
        (Shorthand::JoinedVectors, Op::Construct, [float2, Type::FLOAT]),
        (Shorthand::ScalarOperands, Op::Binary(BinaryOp::Multiply), [float3, Type::FLOAT]),
    ];
    for (shorthand, op, args) in uses {
        assert!(!takes(&module, op, &args, float3, &[]));
        assert!(takes(&module, op, &args, float3, &[shorthand]));
        assert!(!takes(&module, op, &args, float2, &[shorthand]));
    }
}

#[test]
fn statements_keep_to_their_scopes_and_labels() {
    let mut function = function_taking(&[Type::BOOL, Type::INT], Type::VOID);
    let (condition, number) = (Value::Param(0), Value::Param(1));
    let made = add_inst(&mut function, Op::Unary(UnaryOp::Negate), vec![number], Type::INT);
    let used = add_inst(&mut function, Op::Unary(UnaryOp::Negate), vec![Value::Inst(made)], Type::INT);
    let (make, use_it) = (Stmt::Eval(made), Stmt::Eval(used));
    let (label, other) = (function.new_label(), function.new_label());
    let branch = |condition, then, otherwise| Stmt::If { condition, then, otherwise, hint: Hint::None };
    let repeat = |body, continuing| Stmt::Loop {
        label,
        body,
        continuing,
        hint: Hint::None,
        max_iterations: None,
        span: Span::NONE,
    };
    let switch = |selector, values: [i64; 2]| {
        let cases = values.map(|value| Case { values: vec![value], is_default: false, body: Vec::new() }).to_vec();
        Stmt::Switch { label, selector, cases }
    };
    let bodies = [
        (vec![make.clone(), branch(condition, vec![use_it.clone()], vec![])], None),
        (vec![branch(condition, vec![make.clone()], vec![]), use_it.clone()], Some("%0 is out of scope")),
        (vec![repeat(vec![make.clone()], vec![use_it])], Some("%0 is out of scope")),
        (vec![make.clone(), make.clone()], Some("an instruction stands in two places")),
        (vec![Stmt::Return(None), make], Some("a statement follows an exit")),
        (vec![Stmt::Return(Some(number))], Some("a return has the wrong type")),
        (vec![branch(number, vec![], vec![])], Some("a condition is no bool")),
        (vec![branch(Value::Param(2), vec![], vec![])], Some("no such parameter")),
        (vec![repeat(vec![Stmt::Continue(label)], vec![branch(condition, vec![], vec![Stmt::Break(label)])])], None),
        (vec![repeat(vec![Stmt::Break(other)], vec![])], Some("a break has no target")),
        (vec![repeat(vec![], vec![Stmt::Break(label)])], Some("a break has no target")),
        (vec![repeat(vec![], vec![Stmt::Return(None)])], Some("a loop's continuing block returns")),
        (vec![repeat(vec![repeat(vec![], vec![])], vec![])], Some("a label is used within itself")),
        (vec![Stmt::Labelled { label, body: vec![Stmt::Continue(label)] }], Some("a continue has no loop")),
        (vec![switch(number, [1, 2])], None),
        (vec![switch(number, [1, 1])], Some("two cases have one value")),
        (vec![switch(condition, [0, 1])], Some("a selector is no integer")),
    ];
    let module = new_module();
    for (body, expected) in bodies {
        let fault = judge(&module, Function { body, ..function.clone() }, &[]).err();
        assert_eq!(fault.as_deref().and_then(|text| text.split(',').next()), expected);
    }
}
