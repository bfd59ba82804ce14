//! SPIR-V's opcodes and enumerants: those that the back end names, and all of them by name.
//!
//! Tests hold all of this to rspirv, which is no dependency since it would be a quarter of a user's first build.

mod capability;
mod table;
mod words;

pub use capability::Capability;
pub use table::Row;
pub use words::*;

use slang_base::Map;
use slang_base::lists::*;
use std::sync::{LazyLock, Mutex, PoisonError};

/// The kinds of operand whose names a shader may use, and whether each is a set of flags.
const ENUMERATED: [(&str, bool); 21] = [
    ("BuiltIn", false),
    ("Capability", false),
    ("Decoration", false),
    ("Dim", false),
    ("ExecutionMode", false),
    ("FPRoundingMode", false),
    ("GroupOperation", false),
    ("ImageFormat", false),
    ("LinkageType", false),
    ("PackedVectorFormat", false),
    ("RayQueryIntersection", false),
    ("Scope", false),
    ("StorageClass", false),
    ("FPFastMathMode", true),
    ("FunctionControl", true),
    ("ImageOperands", true),
    ("LoopControl", true),
    ("MemoryAccess", true),
    ("MemorySemantics", true),
    ("RayFlags", true),
    ("SelectionControl", true),
];

#[derive(Clone, Copy, PartialEq)]
pub enum OperandKind {
    ResultType,
    Result,
    Id,
    /// The id of a constant, which is an enumerant.
    IdOf(Enumeration),
    Enumerant(Enumeration),
    /// As many words as its type needs.
    WideNumber,
    ExtendedOpcode,
    Other,
}

/// A place in [`ENUMERATED`].
#[derive(Clone, Copy, PartialEq)]
pub struct Enumeration(usize);

impl Enumeration {
    fn named(name: &str) -> Option<Self> {
        ENUMERATED.iter().position(|kind| kind.0 == name).map(Self)
    }

    pub fn is_capability(self) -> bool {
        ENUMERATED[self.0].0 == "Capability"
    }

    pub fn enumerant(self, name: &str) -> Option<Row> {
        match ENUMERATED[self.0] {
            (kind, false) => table::named(kind, name),
            (kind, true) if matches!(name, "None" | "Relaxed") => table::numbered(kind, 0),
            (kind, true) => table::named(kind, &name.to_ascii_uppercase()),
        }
    }
}

impl OperandKind {
    fn named(name: &str) -> Self {
        match name {
            "IdResultType" => Self::ResultType,
            "IdResult" => Self::Result,
            "IdRef" => Self::Id,
            "LiteralContextDependentNumber" => Self::WideNumber,
            "LiteralExtInstInteger" => Self::ExtendedOpcode,
            _ => match name.strip_prefix("Id") {
                Some(kind) => Enumeration::named(kind).map_or(Self::Other, Self::IdOf),
                None => Enumeration::named(name).map_or(Self::Other, Self::Enumerant),
            },
        }
    }

    /// Those that follow an opcode or an enumerant.
    pub fn all_of(row: &Row) -> Vec<Self> {
        let mut kinds = Vec::new();
        for operand in row.operands.split_terminator(' ') {
            kinds.push(Self::named(operand.trim_end_matches(['?', '*'])));
        }
        kinds
    }
}

/// Which part of a module an instruction belongs in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Annotation,
    /// Of a type or a constant.
    Declaration,
    Other,
}

pub struct Instruction {
    pub opcode: Op,
    pub class: Class,
    /// Without its `Op`.
    pub name: &'static str,
    pub capabilities: Vec<Capability>,
    pub extensions: Vec<&'static str>,
    pub operands: Vec<OperandKind>,
    pub required_operands: usize,
    /// Whether the last operand may take any number of words.
    pub is_open_ended: bool,
}

impl Instruction {
    fn new(row: Row) -> Self {
        let operands = OperandKind::all_of(&row);
        Self {
            opcode: Op { word: row.word },
            class: match row.class {
                "Annotation" => Class::Annotation,
                "Type" | "Constant" => Class::Declaration,
                _ => Class::Other,
            },
            name: row.name,
            capabilities: row.capabilities(),
            extensions: row.extensions(),
            required_operands: operands.len() - row.operands.matches(['?', '*']).count(),
            is_open_ended: row.operands.ends_with('*') || operands.last() == Some(&OperandKind::WideNumber),
            operands,
        }
    }

    /// Each is read once in a process.
    pub fn numbered(opcode: Word) -> Option<&'static Self> {
        static READ: LazyLock<Mutex<Map<Word, &Instruction>>> = LazyLock::new(Mutex::default);
        let row = table::numbered("Op", opcode)?;
        let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
        Some(read.entry(opcode).or_insert_with(|| Box::leak(Box::new(Self::new(row)))))
    }

    /// Finds `OpName`, also under the vendor suffix that it had before or after a promotion.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.strip_prefix("Op")?;
        if let Ok(opcode) = name.parse() {
            return Self::numbered(opcode);
        }
        let mut found = table::named("Op", name);
        // The two extensions for hit objects have different opcodes under each name.
        if found.is_none() && !name.starts_with("HitObject") {
            const VENDORS: [&str; 5] = ["KHR", "EXT", "NV", "GOOGLE", ""];
            let stem = VENDORS.iter().find_map(|vendor| name.strip_suffix(vendor))?;
            for vendor in VENDORS {
                let other = table::named("Op", &[stem, vendor].concat());
                found = other.filter(|other| found.is_none_or(|found| other.word < found.word)).or(found);
            }
        }
        Self::numbered(found?.word)
    }
}

impl Op {
    /// Whether it ends a block and leaves the function, other than by returning.
    pub fn aborts(self) -> bool {
        matches!(
            self,
            Op::Kill
                | Op::TerminateInvocation
                | Op::TerminateRayKHR
                | Op::IgnoreIntersectionKHR
                | Op::EmitMeshTasksEXT
                | Op::Unreachable
        )
    }
}

/// An instruction of `GLSL.std.450`.
pub fn extended_instruction(name: &str) -> Option<Row> {
    table::named("GLSL.std.450", name)
}

/// Reads a name that starts with its kind, such as `ScopeSubgroup`.
pub fn prefixed_enumerant(name: &str) -> Option<(Enumeration, Row)> {
    (0..ENUMERATED.len()).map(Enumeration).find_map(|kind| {
        let rest = name.strip_prefix(ENUMERATED[kind.0].0)?;
        Some((kind, kind.enumerant(rest)?))
    })
}

impl Capability {
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::from_u32(table::named("Capability", name)?.word)
    }

    /// Any one of them brings it.
    pub(crate) fn extensions(self) -> Vec<&'static str> {
        table::numbered("Capability", self as Word).map_or(Vec::new(), |row| row.extensions())
    }
}

impl BuiltIn {
    pub fn named(name: &str) -> Option<Self> {
        table::named("BuiltIn", name).map(|row| Self { word: row.word })
    }
}

impl ImageFormat {
    /// SPIR-V names its formats as GLSL does, but for case and underscores.
    pub fn from_glsl_name(name: &str) -> Option<Self> {
        table::named("ImageFormat", &name.replace('_', "").to_ascii_uppercase()).map(|row| Self { word: row.word })
    }
}

macro_rules! needs_capabilities {
    ($($kind:ident)*) => {$(
        impl $kind {
            /// Any one of them allows it.
            pub fn capabilities(self) -> Vec<Capability> {
                table::numbered(stringify!($kind), self.word).map_or(Vec::new(), |row| row.capabilities())
            }
        }
    )*};
}
needs_capabilities!(BuiltIn ExecutionMode ImageFormat);

#[test]
fn the_grammar_gives_the_class_of_an_instruction() {
    let class = |name| Instruction::named(name).map(|instruction| instruction.class);
    assert_eq!([class("OpDecorateString"), class("OpMemberDecorate")], [Some(Class::Annotation); 2]);
    assert_eq!([class("OpTypeInt"), class("OpSpecConstantOp")], [Some(Class::Declaration); 2]);
    assert_eq!([class("OpLoad"), class("OpName")], [Some(Class::Other); 2]);
}
