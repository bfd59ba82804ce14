//! Holds the back end's table of the SPIR-V grammar to rspirv's. `INSTA_UPDATE=always` writes it again.

use std::collections::BTreeSet;

use rspirv::dr::Operand;
use rspirv::grammar::{GLSL_STD_450_INSTRUCTION_TABLE, INSTRUCTION_TABLE, LogicalOperand, OperandQuantifier};
use rspirv::spirv::{self, Capability};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/targets/spirv/grammar/table.txt");

/// rspirv reads an enumerant's earlier names but does not list them. Most differ only in one of these.
const VENDORS: [&str; 11] = ["", "KHR", "EXT", "NV", "GOOGLE", "INTEL", "ALTERA", "AMD", "AMDX", "ARM", "QCOM"];
const OTHER_EARLIER_NAMES: [&str; 7] = [
    "HlslCounterBufferGOOGLE",
    "HlslSemanticGOOGLE",
    "FragmentSizeNV",
    "InvocationsPerPixelNV",
    "StorageUniformBufferBlock16",
    "StorageUniform16",
    "ShadingRateNV",
];

#[derive(Default)]
struct Table(BTreeSet<String>);

impl Table {
    fn name(&mut self, kind: &str, name: &str, word: u32) {
        self.0.insert(format!("{kind} {name}|{word}"));
    }

    fn row(&mut self, kind: &str, name: &str, word: u32, needs: (&[Capability], &[&str]), operands: &[LogicalOperand]) {
        let class = spirv::Op::from_u32(word).filter(|_| kind == "Op").map_or("", class_of);
        let capabilities: Vec<_> = needs.0.iter().map(|&capability| (capability as u32).to_string()).collect();
        let operands: Vec<_> = operands.iter().map(spell).collect();
        let lists = [capabilities.join(" "), needs.1.join(" "), operands.join(" "), class.into()].join("|");
        self.0.insert(format!("{kind} {word}|{name}|{lists}").trim_end_matches('|').into());
        self.name(kind, name, word);
    }

    fn enumerant(&mut self, kind: &str, name: &str, word: u32, operand: &Operand) {
        let (capabilities, extensions) = (operand.required_capabilities(), operand.required_extensions());
        self.row(kind, name, word, (&capabilities, &extensions), &operand.additional_operands());
    }

    fn values(&mut self, kind: &str, numbered: fn(u32) -> Option<(String, Operand)>, named: fn(&str) -> Option<u32>) {
        let mut names = Vec::from(OTHER_EARLIER_NAMES.map(String::from));
        for word in 0..=u32::from(u16::MAX) {
            let Some((name, operand)) = numbered(word) else { continue };
            self.enumerant(kind, &name, word, &operand);
            let stems = VENDORS.iter().filter_map(|vendor| name.strip_suffix(vendor));
            names.extend(stems.flat_map(|stem| VENDORS.map(|vendor| format!("{stem}{vendor}"))));
            if kind == "ImageFormat" {
                self.name(kind, &name.to_ascii_uppercase(), word);
            }
        }
        names.iter().filter_map(|name| Some((name, named(name)?))).for_each(|(name, word)| self.name(kind, name, word));
    }
}

fn class_of(op: spirv::Op) -> &'static str {
    match op {
        _ if op.is_annotation() => "Annotation",
        _ if op.is_type() => "Type",
        _ if op.is_constant() => "Constant",
        _ => "",
    }
}

fn spell(operand: &LogicalOperand) -> String {
    let quantifier = match operand.quantifier {
        OperandQuantifier::One => "",
        OperandQuantifier::ZeroOrOne => "?",
        OperandQuantifier::ZeroOrMore => "*",
    };
    format!("{:?}{quantifier}", operand.kind)
}

fn table() -> String {
    let mut table = Table::default();
    for it in INSTRUCTION_TABLE.iter() {
        table.row("Op", it.opname, it.opcode as u32, (it.capabilities, it.extensions), it.operands);
    }
    table.name("Op", "RayQueryGetClusterIdNV", spirv::Op::RayQueryGetClusterIdNV as u32);
    for it in GLSL_STD_450_INSTRUCTION_TABLE.iter() {
        table.row("GLSL.std.450", it.opname, it.opcode.into(), (it.capabilities, &[]), &[]);
    }
    macro_rules! add {
        (values: $($value:ident)*; flags: $($flags:ident)*;) => {
            $(table.values(
                stringify!($value),
                |word| spirv::$value::from_u32(word).map(|it| (format!("{it:?}"), Operand::$value(it))),
                |name| name.parse().ok().map(|it: spirv::$value| it as u32),
            );)*
            $(
                table.row(stringify!($flags), "NONE", 0, (&[], &[]), &[]);
                for (name, flag) in spirv::$flags::all().iter_names() {
                    table.enumerant(stringify!($flags), &name.replace('_', ""), flag.bits(), &Operand::$flags(flag));
                }
            )*
        };
    }
    add! {
        values: BuiltIn Capability Decoration Dim ExecutionMode FPRoundingMode GroupOperation ImageFormat LinkageType
            PackedVectorFormat RayQueryIntersection Scope StorageClass;
        flags: FPFastMathMode FunctionControl ImageOperands LoopControl MemoryAccess MemorySemantics RayFlags
            SelectionControl;
    }
    table.0.iter().map(|line| format!("{line}\n")).collect()
}

#[test]
fn the_table_is_that_of_rspirv() {
    let table = table();
    if std::env::var("INSTA_UPDATE").is_ok_and(|when| when == "always") {
        std::fs::write(PATH, &table).unwrap();
    }
    let kept = std::fs::read_to_string(PATH).unwrap();
    assert!(kept.lines().eq(table.lines()), "set INSTA_UPDATE=always to write table.txt again");
}
