//! A whole program, lowered for one target.

use crate::layout::Layout;
use crate::{
    AddressSpace, Annotations, ConstId, Constants, FuncId, Function, Scalar, Stage, Target, Type, Types, Value,
};
use slang_base::lists::*;
use slang_base::{Arena, Span, Symbol, handle};

handle!(
    pub struct GlobalId;
);
handle!(
    pub struct EnumId;
);
handle!(
    pub struct AssemblyId;
);

/// How many buffers Metal can bind to one function.
pub const METAL_BUFFERS: u32 = 31;

#[derive(Clone, Debug)]
pub struct Module {
    pub target: Target,
    pub layouts: DefaultLayouts,
    pub types: Types,
    pub constants: Constants,
    /// Every shader parameter is here, used or not, in declaration order.
    pub globals: Arena<GlobalId, Global>,
    pub functions: Arena<FuncId, Function>,
    pub entry_points: Vec<EntryPoint>,
    /// Functions that are kept, with their signatures, though no entry point calls them.
    pub exports: Vec<FuncId>,
    /// One for each entry point, once the entry-point pass has run.
    pub interfaces: Vec<crate::Interface>,
    pub assembly: Arena<AssemblyId, Vec<AssemblyInst>>,
    /// The constant buffer that gathers the plain data of global parameters. Set by parameter binding.
    pub uniform_slot: Option<Slot>,
    /// On Metal, the buffer that tells the lengths of the others, if any is asked. Set by parameter binding.
    pub lengths_slot: Option<Slot>,
    /// The descriptor set of the heaps that descriptor handles index. Set by parameter binding.
    pub bindless_space: u32,
    /// Where the heap of each type of resource is bound; empty if they share the bindings that slangc gives them.
    pub heaps: Vec<(Type, Placement)>,
    pub enums: Arena<EnumId, Enum>,
    /// The user's `static const` values, when asked for.
    pub named_constants: Vec<NamedConstant>,
    /// The string literals in the user's functions, each with the hash by which a host can tell it.
    pub hashed_strings: Vec<(Symbol, i32)>,
}

impl DefaultLayouts {
    /// Of a constant buffer that is marked as push constants or as a shader record.
    pub fn of_marked(&self, kind: crate::BufferKind) -> Layout {
        if kind == crate::BufferKind::PushConstant { self.push_constant } else { self.uniform }
    }
}

/// The layouts of memory whose type does not name one.
#[derive(Clone, Copy, Debug)]
pub struct DefaultLayouts {
    pub uniform: Layout,
    pub parameter_block: Layout,
    pub storage: Layout,
    pub push_constant: Layout,
    /// Of an entry point's `uniform` parameters, where they are not push constants.
    pub entry_buffer: Layout,
    pub pointer: Layout,
}

#[derive(Clone, Debug)]
pub struct Global {
    pub name: Symbol,
    /// The module that declares it.
    pub module: Option<Symbol>,
    /// A pointer to the variable; its address space says what kind of global this is.
    pub pointer: Type,
    pub initializer: Initializer,
    /// `Some` for what the host binds. As lowered, those are in [`AddressSpace::Handle`] whatever their type.
    pub parameter: Option<Parameter>,
    pub annotations: Annotations,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Initializer {
    None,
    Constant(ConstId),
    /// Takes nothing and returns the value. Runs as the entry point starts, after those of the globals that it reads.
    Function(FuncId),
}

#[derive(Clone, Debug, Default)]
pub struct Parameter {
    /// For an entry point's `uniform` parameter: the entry point's index, and the place in its source parameter list.
    pub owner: Option<(u32, u32)>,
    pub placement: Placement,
}

/// Where parameter binding put a parameter: a tree that follows its type, looking through arrays.
#[derive(Clone, Debug, Default)]
pub struct Placement {
    /// The resource's own slot. For a constant buffer or parameter block, that of its plain data, if it has any.
    pub slot: Option<Slot>,
    /// A combined texture's sampler where the target splits them, or a buffer's counter.
    pub second_slot: Option<Slot>,
    /// One for each field of a struct; just one, the element, for a constant buffer or parameter block.
    pub parts: Vec<Placement>,
}

/// An absolute binding and set, register and space, or Metal index. The resource's type implies the register class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Slot {
    pub index: u32,
    pub space: u32,
}

#[derive(Clone, Debug)]
pub struct EntryPoint {
    pub name: Symbol,
    pub stage: Stage,
    /// Takes the varying parameters alone, and carries `[numthreads]` and the like. Nothing else calls it.
    pub function: FuncId,
    /// The constant buffer that gathers the plain data of its `uniform` parameters. Set by parameter binding; `None`
    /// where they are push constants or a shader record.
    pub uniform_slot: Option<Slot>,
}

#[derive(Clone, Debug)]
pub struct Enum {
    pub name: Symbol,
    pub module: Option<Symbol>,
    pub tag: Scalar,
    pub cases: Vec<EnumCase>,
    pub annotations: Annotations,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct EnumCase {
    pub name: Symbol,
    pub value: i64,
    pub doc: Option<String>,
}

#[derive(Clone, Debug)]
pub struct NamedConstant {
    pub name: Symbol,
    pub module: Option<Symbol>,
    pub value: ConstId,
    pub annotations: Annotations,
    pub span: Span,
}

/// One instruction of a `spirv_asm` block, with its operands in SPIR-V's order: result type, result, the rest.
#[derive(Clone, Debug)]
pub struct AssemblyInst {
    pub opcode: AssemblyOperand,
    pub operands: Vec<AssemblyOperand>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum AssemblyOperand {
    /// An opcode, an enumerant, or a word such as `glsl450`.
    Word(Symbol),
    /// `%name`, local to the block.
    Id(Symbol),
    /// The block's value.
    Result,
    Literal(u32),
    String(Symbol),
    /// `$value` or `&place`: an argument of the [`crate::Op::Assembly`].
    Argument(u32),
    Type(Type),
    /// `builtin(Name : type)`: the built-in input variable.
    Builtin(Symbol, Type),
    /// `a | b`
    Flags(Vec<AssemblyOperand>),
}

impl Module {
    pub fn new(target: Target, layouts: DefaultLayouts) -> Module {
        Module {
            target,
            layouts,
            types: Types::default(),
            constants: Constants::default(),
            globals: Arena::default(),
            functions: Arena::default(),
            entry_points: Vec::new(),
            exports: Vec::new(),
            interfaces: Vec::new(),
            assembly: Arena::default(),
            uniform_slot: None,
            lengths_slot: None,
            bindless_space: 0,
            heaps: Vec::new(),
            enums: Arena::default(),
            named_constants: Vec::new(),
            hashed_strings: Vec::new(),
        }
    }

    pub fn type_of(&self, function: &Function, value: Value) -> Type {
        match value {
            Value::Inst(inst) => function.insts[inst].ty,
            Value::Param(index) => function.params[index as usize].ty,
            Value::Const(constant) => self.constants[constant].ty,
            Value::Global(global) => self.globals[global].pointer,
        }
    }

    /// Adds a global that is no shader parameter and has no initial value.
    pub fn add_global(&mut self, name: Symbol, ty: Type, space: AddressSpace, span: Span) -> GlobalId {
        self.globals.push(Global {
            name,
            module: None,
            pointer: self.types.pointer(ty, space, None),
            initializer: Initializer::None,
            parameter: None,
            annotations: Annotations::default(),
            span,
        })
    }

    /// The layout of the plain data among an entry point's `uniform` parameters.
    pub fn entry_layout(&self, entry: &EntryPoint) -> Layout {
        if entry.uniform_slot.is_some() { self.layouts.entry_buffer } else { self.layouts.push_constant }
    }

    /// Whether `global` stands for a whole parameter or result of some entry point.
    pub fn is_whole_varying(&self, global: GlobalId) -> bool {
        self.interfaces.iter().flat_map(|interface| &interface.wholes).any(|&(_, whole)| whole == global)
    }

    /// Where the host binds a parameter.
    pub fn slot_of(&self, global: GlobalId) -> Option<Slot> {
        self.globals[global].parameter.as_ref()?.placement.slot
    }

    pub fn global_type(&self, global: GlobalId) -> Type {
        self.types.pointee(self.globals[global].pointer)
    }

    pub fn global_space(&self, global: GlobalId) -> AddressSpace {
        self.types.as_pointer(self.globals[global].pointer).map_or(AddressSpace::Private, |pointer| pointer.space)
    }
}
