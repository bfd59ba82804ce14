//! Looks up opcodes and enumerants by name, in rspirv's copy of the SPIR-V grammar.

use rspirv::dr::Operand;
use rspirv::grammar::{GLSL_STD_450_INSTRUCTION_TABLE, INSTRUCTION_TABLE, Instruction, OperandKind};
use rspirv::spirv::{self, Op, Word};

/// Finds `OpName`, also under the vendor suffix that it had before or after a promotion.
pub fn instruction(name: &str) -> Option<&'static Instruction<'static>> {
    let name = name.strip_prefix("Op")?;
    if let Ok(opcode) = name.parse() {
        return INSTRUCTION_TABLE.lookup_opcode(opcode);
    }
    if name == "RayQueryGetClusterIdNV" {
        return Some(INSTRUCTION_TABLE.get(Op::RayQueryGetClusterIdNV));
    }
    let exact = INSTRUCTION_TABLE.iter().find(|instruction| instruction.opname == name);
    // The two extensions for hit objects have different opcodes under each name.
    if name.starts_with("HitObject") {
        return exact;
    }
    exact.or_else(|| {
        INSTRUCTION_TABLE.iter().find(|instruction| without_vendor(instruction.opname) == without_vendor(name))
    })
}

fn without_vendor(name: &str) -> &str {
    ["KHR", "EXT", "NV", "GOOGLE"].iter().find_map(|vendor| name.strip_suffix(vendor)).unwrap_or(name)
}

/// An instruction of `GLSL.std.450`, with the capabilities that it needs.
pub fn extended_instruction(name: &str) -> Option<(Word, &'static [spirv::Capability])> {
    let found = GLSL_STD_450_INSTRUCTION_TABLE.iter().find(|instruction| instruction.opname == name)?;
    Some((found.opcode.into(), found.capabilities))
}

/// Defines the look-ups of enumerants, over the kinds of operand that shaders use.
macro_rules! enumerants {
    (values: $($value:ident)*; flags: $($flags:ident)*;) => {
        /// The word for a name among one kind of operand, and the operand, which knows what it requires.
        pub fn enumerant(kind: OperandKind, name: &str) -> Option<(Word, Operand)> {
            match kind {
                $(OperandKind::$value => name.parse::<spirv::$value>().ok().map(|it| (it as Word, Operand::$value(it))),)*
                $(OperandKind::$flags => {
                    let is_named = |known: &str| known.replace('_', "").eq_ignore_ascii_case(name);
                    let found = spirv::$flags::all().iter_names().find(|flag| is_named(flag.0)).map(|flag| flag.1);
                    let found = found.or(matches!(name, "None" | "Relaxed").then(spirv::$flags::empty))?;
                    Some((found.bits(), Operand::$flags(found)))
                })*
                _ => None,
            }
        }

        pub fn is_enumerated(kind: OperandKind) -> bool {
            matches!(kind, $(OperandKind::$value)|* | $(OperandKind::$flags)|*)
        }

        /// Reads a name that starts with its kind, such as `ScopeSubgroup`.
        pub fn prefixed_enumerant(name: &str) -> Option<(Word, Operand)> {
            let kinds = [$((stringify!($value), OperandKind::$value),)* $((stringify!($flags), OperandKind::$flags),)*];
            kinds.into_iter().find_map(|(prefix, kind)| enumerant(kind, name.strip_prefix(prefix)?))
        }
    };
}

enumerants! {
    values: BuiltIn Capability Decoration Dim ExecutionMode FPRoundingMode GroupOperation ImageFormat LinkageType
        PackedVectorFormat RayQueryIntersection Scope StorageClass;
    flags: FPFastMathMode FunctionControl ImageOperands LoopControl MemoryAccess MemorySemantics RayFlags
        SelectionControl;
}
