//! What a host must know of a SPIR-V module, however the module spells its types.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::process::Command;

use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::{Decoration, ExecutionModel, Op, StorageClass, Word};
use slang_tests::{Outcome, tools};

/// One line for each execution mode, descriptor, scalar in a buffer, location and built-in output.
pub type Interface = BTreeSet<String>;

/// Of a longer array in a buffer, only this many elements are listed.
const LONGEST_ARRAY: u32 = 64;
const INTERPOLATIONS: [Decoration; 4] =
    [Decoration::Flat, Decoration::NoPerspective, Decoration::Centroid, Decoration::Sample];

/// It is read once dead code is gone, so that keeping or dropping an unused parameter makes no difference.
pub fn of_valid_code(code: &Path) -> Outcome<Interface> {
    let read = |path: &Path| std::fs::read(path).map_err(|error| error.to_string());
    tools::validate_spirv(&tools::words(&read(code)?))?;
    let live = code.with_extension("live");
    let passes = ["-O", "--remove-unused-interface-variables", "--eliminate-dead-code-aggressive"];
    tools::call(Command::new("spirv-opt").arg("--skip-validation").args(passes).arg(code).arg("-o").arg(&live))?;
    let module = rspirv::dr::load_words(tools::words(&read(&live)?)).map_err(|error| error.to_string())?;
    Ok(Reader::new(&module).interface())
}

/// What a decoration is on: an id, or a member of it.
type Subject = (Word, Option<u32>);

struct Reader<'a> {
    module: &'a Module,
    definitions: HashMap<Word, &'a Instruction>,
    decorations: HashMap<(Subject, Decoration), &'a [Operand]>,
    facts: Interface,
}

impl<'a> Reader<'a> {
    fn new(module: &'a Module) -> Self {
        let definitions = module.types_global_values.iter().filter_map(|it| Some((it.result_id?, it))).collect();
        let decorations = module.annotations.iter().filter_map(|it| match &it.operands[..] {
            [Operand::IdRef(id), Operand::Decoration(kind), rest @ ..] => Some((((*id, None), *kind), rest)),
            [Operand::IdRef(id), Operand::LiteralBit32(member), Operand::Decoration(kind), rest @ ..] => {
                Some((((*id, Some(*member)), *kind), rest))
            }
            _ => None,
        });
        Self { module, definitions, decorations: decorations.collect(), facts: Interface::new() }
    }

    fn interface(mut self) -> Interface {
        let module = self.module;
        let model = module.entry_points[0].operands[0].unwrap_execution_model();
        self.facts.insert(format!("{model:?}"));
        for mode in &module.execution_modes {
            self.facts.insert(format!("{:?}", &mode.operands[1..]));
        }
        for variable in module.types_global_values.iter().filter(|it| it.class.opcode == Op::Variable) {
            let (Some(id), Some(pointer)) = (variable.result_id, variable.result_type) else { continue };
            let ty = self.definitions[&pointer].operands[1].unwrap_id_ref();
            match (variable.operands[0].unwrap_storage_class(), self.number((id, None), Decoration::Binding)) {
                (class @ (StorageClass::Input | StorageClass::Output), _) => self.varying(id, ty, class, model),
                (StorageClass::PushConstant, _) => self.contents("push constants", ty, 0, (ty, None)),
                (class, Some(binding)) => {
                    let set = self.number((id, None), Decoration::DescriptorSet).unwrap_or(0);
                    self.descriptor(format!("{set}.{binding} {class:?}"), ty);
                }
                _ => {}
            }
        }
        self.facts
    }

    fn varying(&mut self, id: Word, ty: Word, class: StorageClass, model: ExecutionModel) {
        if let Some(location) = self.number((id, None), Decoration::Location) {
            let is_interpolated = class == StorageClass::Input && model == ExecutionModel::Fragment;
            let kinds = INTERPOLATIONS.into_iter().filter(|_| is_interpolated);
            let kinds = kinds.chain([Decoration::Patch, Decoration::PerPrimitiveEXT]);
            let qualifiers = Vec::from_iter(kinds.filter(|&kind| self.decorations.contains_key(&((id, None), kind))));
            self.facts.insert(format!("{class:?} {location} {qualifiers:?}"));
        } else if class == StorageClass::Output {
            let (block, _) = self.without_arrays(ty);
            for (&((subject, _), kind), operands) in &self.decorations {
                if kind == Decoration::BuiltIn && [id, block].contains(&subject) {
                    self.facts.insert(format!("Output {}", operands[0]));
                }
            }
        }
    }

    fn descriptor(&mut self, slot: String, ty: Word) {
        let (element, lengths) = self.without_arrays(ty);
        let mut definition = self.definitions[&element];
        let descriptor = format!("{slot} {:?}{lengths:?}", definition.class.opcode);
        if definition.class.opcode == Op::TypeSampledImage {
            definition = self.definitions[&definition.operands[0].unwrap_id_ref()];
        }
        match (definition.class.opcode, &definition.operands[..]) {
            (Op::TypeImage, [_, shape, _, arrayed, multisampled, sampled, ..]) => {
                self.facts.insert(format!("{descriptor}: {shape} {arrayed} {multisampled} {sampled}"));
            }
            (Op::TypeStruct, [Operand::IdRef(first), ..]) if !self.is_raw_bytes(*first) => {
                self.contents(&descriptor, element, 0, (element, None));
            }
            _ => {}
        }
        self.facts.insert(descriptor);
    }

    /// A byte-address buffer may be declared as an array of any scalar or vector.
    fn is_raw_bytes(&self, ty: Word) -> bool {
        let definition = self.definitions[&ty];
        definition.class.opcode == Op::TypeRuntimeArray && {
            let element = self.definitions[&definition.operands[0].unwrap_id_ref()];
            matches!(element.class.opcode, Op::TypeInt | Op::TypeFloat | Op::TypeVector)
        }
    }

    /// Notes the scalars of a value at `offset`, which is or is in the `field`.
    fn contents(&mut self, buffer: &str, ty: Word, offset: u32, field: Subject) {
        let definition = self.definitions[&ty];
        let id = |at: usize| definition.operands[at].unwrap_id_ref();
        let literal = |at: usize| definition.operands[at].unwrap_literal_bit32();
        match definition.class.opcode {
            Op::TypeStruct => {
                for (member, operand) in (0..).zip(&definition.operands) {
                    let field = (ty, Some(member));
                    let offset = offset + self.number(field, Decoration::Offset).unwrap_or(0);
                    self.contents(buffer, operand.unwrap_id_ref(), offset, field);
                }
            }
            Op::TypeArray | Op::TypeRuntimeArray => {
                let stride = self.number((ty, None), Decoration::ArrayStride).unwrap_or(0);
                for index in 0..self.length(definition).unwrap_or(2).min(LONGEST_ARRAY) {
                    self.contents(buffer, id(0), offset + index * stride, field);
                }
            }
            Op::TypeMatrix => {
                let column = &self.definitions[&id(0)].operands;
                let (scalar, rows) = (column[0].unwrap_id_ref(), column[1].unwrap_literal_bit32());
                let mut steps = [self.number(field, Decoration::MatrixStride).unwrap_or(0), self.bytes(scalar)];
                if self.decorations.contains_key(&(field, Decoration::RowMajor)) {
                    steps.reverse();
                }
                for cell in 0..literal(1) * rows {
                    self.contents(buffer, scalar, offset + cell / rows * steps[0] + cell % rows * steps[1], field);
                }
            }
            Op::TypeVector => {
                (0..literal(1)).for_each(|at| self.contents(buffer, id(0), offset + at * self.bytes(id(0)), field));
            }
            scalar => {
                let kind = if scalar == Op::TypeFloat { "float" } else { "integer" };
                self.facts.insert(format!("{buffer}: {kind} of {} bytes at {offset}", self.bytes(ty)));
            }
        }
    }

    /// The size of a scalar or a pointer.
    fn bytes(&self, scalar: Word) -> u32 {
        match self.definitions[&scalar].operands[..] {
            [Operand::LiteralBit32(bits), ..] => bits / 8,
            _ => 8,
        }
    }

    /// The element type, and the length of each array around it.
    fn without_arrays(&self, mut ty: Word) -> (Word, Vec<Option<u32>>) {
        let mut lengths = Vec::new();
        while let Op::TypeArray | Op::TypeRuntimeArray = self.definitions[&ty].class.opcode {
            lengths.push(self.length(self.definitions[&ty]));
            ty = self.definitions[&ty].operands[0].unwrap_id_ref();
        }
        (ty, lengths)
    }

    fn length(&self, array: &Instruction) -> Option<u32> {
        first_literal(&self.definitions[&array.operands.get(1)?.unwrap_id_ref()].operands)
    }

    fn number(&self, subject: Subject, kind: Decoration) -> Option<u32> {
        first_literal(self.decorations.get(&(subject, kind))?)
    }
}

fn first_literal(operands: &[Operand]) -> Option<u32> {
    if let [Operand::LiteralBit32(number), ..] = operands { Some(*number) } else { None }
}
