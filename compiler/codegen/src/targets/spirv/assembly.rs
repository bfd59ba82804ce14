//! Writes instructions that are given by name: `spirv_asm` blocks, and the spellings of intrinsics.

use super::grammar::{
    BuiltIn, Capability, Class, ExecutionMode, Instruction, MemoryAccess, Op, OperandKind, StorageClass, Word,
};
use super::sections::{push, push_value, with_string};
use super::{Writer, grammar};
use crate::codes;
use slang_base::lists::*;
use slang_base::{Map, Symbol};
use slang_ir::{AssemblyInst, AssemblyOperand, Form, Inst, Intrinsic, Role, Type, Value};

/// An operand whose meaning may depend on its place in the instruction.
#[derive(Clone)]
pub enum Piece {
    Id(Word),
    Literal(Word),
    Name(&'static str),
    Text(&'static str),
    Flags(Vec<Piece>),
}

impl Piece {
    pub fn word(&self) -> Option<Word> {
        match *self {
            Piece::Id(word) | Piece::Literal(word) => Some(word),
            _ => None,
        }
    }
}

/// The ids of one `spirv_asm` block; `None` is its result.
type Ids = Map<Option<Symbol>, Word>;

/// Types and constants, which are interned.
fn is_declaration(instruction: &Instruction) -> bool {
    instruction.class == Class::Declaration
}

impl Writer<'_> {
    fn refuse(&mut self, message: String) -> Word {
        self.diagnostics.error(codes::BAD_ASSEMBLY, self.span, message);
        self.out.id()
    }

    fn find_instruction(&mut self, name: &'static str) -> Option<&'static Instruction> {
        let found = Instruction::named(name);
        if found.is_none() {
            self.refuse(format!("`{name}` is not a SPIR-V instruction"));
        }
        found
    }

    pub(super) fn intrinsic(&mut self, intrinsic: &Intrinsic, inst: &Inst) -> Word {
        for extension in &intrinsic.extensions {
            match Capability::named(extension.as_str()) {
                Some(capability) => self.out.require(capability),
                None => self.out.require_any_extension(&[extension.as_str()]),
            }
        }
        match &intrinsic.form {
            _ if intrinsic.role == Some(Role::Abort) => self.abort(&inst.args),
            Form::Builtin(name) => self.read_built_in(name.as_str(), inst.ty),
            Form::Instruction(instruction) => self.spelled_instruction(instruction, inst),
            Form::Call(_) | Form::Import(_) | Form::Method(_) | Form::Template(_) | Form::Replaced => {
                self.refuse("this call is no SPIR-V instruction".into())
            }
        }
    }

    fn spelled_instruction(&mut self, spelled: &slang_ir::Instruction, inst: &Inst) -> Word {
        let mut pieces = Vec::with_capacity(spelled.operands.len() + 4);
        spelled.operands.iter().for_each(|&operand| self.spelled_operand(operand, &inst.args, &mut pieces));
        let (mut name, lacked) = self.reordering.instruction(spelled.name.as_str());
        if let Some(position) = lacked {
            pieces.remove(position);
        }
        let (ty, id) = (self.ty(inst.ty), self.out.id());
        if let Some(set) = spelled.set {
            let set = Piece::Id(self.out.import(set.as_str()));
            prepend(&mut pieces, set, name.parse().map_or(Piece::Name(name), Piece::Literal));
            name = "OpExtInst";
        }
        let Some(instruction) = self.find_instruction(name) else { return id };
        if instruction.operands.first() == Some(&OperandKind::ResultType) {
            prepend(&mut pieces, Piece::Id(ty), Piece::Id(id));
        }
        let operands = self.encode(instruction, pieces);
        self.place_instruction(instruction, &operands);
        id
    }

    fn spelled_operand(&mut self, operand: slang_ir::Operand, args: &[Value], pieces: &mut Vec<Piece>) {
        use slang_ir::Operand::*;
        match operand {
            Argument(position) => pieces.push(Piece::Id(self.value(args[position]))),
            Constant(value) => pieces.push(Piece::Id(self.uint(value))),
            Literal(value) => pieces.push(Piece::Literal(value)),
            Enumerant(name) => pieces.push(Piece::Name(name.as_str())),
            LiteralOf(position) => pieces.push(Piece::Literal(self.constant_index(args[position]).unwrap_or(0))),
            TypeOf(position) => pieces.push(Piece::Id(self.ty(self.type_of(args[position])))),
            Memory(position, usage) => pieces.extend(self.access_through(args[position], usage)),
            Callback(position) => pieces.push_all(self.callback(args[position]).into_iter().map(Piece::Id)),
            EachOf(position) => {
                let (array, uint) = (self.value(args[position]), self.ty(Type::UINT));
                let count = self.module.types.part_count(self.type_of(args[position])).unwrap_or(0);
                pieces
                    .push_all((0..count).map(|index| Piece::Id(self.op(Op::CompositeExtract, uint, &[array, index]))));
            }
        }
    }

    fn built_in(&mut self, name: &str, ty: Type) -> (Word, Type) {
        match BuiltIn::named(name) {
            Some(built_in) => self.built_in_input(built_in, ty),
            None => (self.refuse(format!("`{name}` is not a SPIR-V built-in")), ty),
        }
    }

    fn read_built_in(&mut self, name: &str, ty: Type) -> Word {
        let (variable, declared) = self.built_in(name, ty);
        let (declared, ty) = (self.ty(declared), self.ty(ty));
        let volatile =
            (self.has_vulkan_model && self.body.stage.is_ray_tracing()).then_some(MemoryAccess::VOLATILE.word);
        let value = self.op(Op::Load, declared, &[variable].into_iter().chain(volatile).into_vec());
        if declared == ty { value } else { self.op(Op::Bitcast, ty, &[value]) }
    }

    pub(super) fn assembly(&mut self, block: &[AssemblyInst], inst: &Inst) -> Word {
        let (args, mut ids) = (self.values(&inst.args), Ids::default());
        // Declarations go first, since their ids are not free to choose.
        for declarations in [true, false] {
            for line in block {
                self.span = line.span.or(self.span);
                let instruction = match line.opcode {
                    AssemblyOperand::Word(name) if name.as_str() == "__truncate" => {
                        if !declarations {
                            self.truncation(line, &args, &mut ids);
                        }
                        continue;
                    }
                    AssemblyOperand::Word(name) => self.find_instruction(name.as_str()),
                    AssemblyOperand::Literal(opcode) => Instruction::numbered(opcode),
                    _ => None,
                };
                if let Some(instruction) = instruction.filter(|instruction| is_declaration(instruction) == declarations)
                {
                    self.assembly_line(instruction, line, &args, &mut ids);
                }
            }
        }
        for (name, &id) in ids.iter() {
            if let Some(name) = &name {
                self.out.name(id, name.as_str());
            }
        }
        match ids.get(&None) {
            Some(&result) => result,
            None if inst.ty == Type::VOID => 0,
            None => self.refuse("this `spirv_asm` block has a type, but no instruction that defines `result`".into()),
        }
    }

    fn assembly_line(&mut self, instruction: &Instruction, line: &AssemblyInst, args: &[Word], ids: &mut Ids) {
        let mut operands: Vec<&AssemblyOperand> = line.operands.iter().into_vec();
        let result_at = instruction.operands.iter().position(|&kind| kind == OperandKind::Result);
        let declared = result_at.filter(|&at| is_declaration(instruction) && at < operands.len());
        let placeholder = AssemblyOperand::Literal(0);
        let result = declared.map(|at| std::mem::replace(&mut operands[at], &placeholder));
        let pieces: Vec<Piece> = operands.into_iter().mapped(|operand| self.assembly_operand(operand, args, ids));
        match (instruction.opcode, pieces.as_slice()) {
            (Op::Extension, &[Piece::Text(name)]) => return self.out.require_any_extension(&[name]),
            (Op::ExtInstImport, &[_, Piece::Text(set)]) => {
                let id = self.out.import(set);
                return define(&line.operands[0], id, ids);
            }
            _ => {}
        }
        let words = self.encode(instruction, pieces);
        match (result, declared) {
            (Some(result), Some(0)) => define(result, self.out.intern_type(instruction.opcode, &words[1..]), ids),
            (Some(result), _) => {
                define(result, self.out.intern_constant(instruction.opcode, words[0], &words[2..]), ids)
            }
            _ => self.place_instruction(instruction, &words),
        }
    }

    /// `__truncate $$T result $$U %value` keeps as many elements of a vector as `T` has.
    fn truncation(&mut self, line: &AssemblyInst, args: &[Word], ids: &mut Ids) {
        let [AssemblyOperand::Type(to), result, AssemblyOperand::Type(from), value] = &line.operands[..] else {
            self.refuse("`__truncate` takes a type, a result, the vector's type and the vector".into());
            return;
        };
        if let Piece::Id(value) = self.assembly_operand(value, args, ids) {
            let ((from, count), (to, wanted)) = (self.shape(*from), self.shape(*to));
            let truncated = self.truncate(value, from, count, wanted);
            define(result, self.convert(from, to, wanted, truncated), ids);
        }
    }

    fn assembly_operand(&mut self, operand: &AssemblyOperand, args: &[Word], ids: &mut Ids) -> Piece {
        match operand {
            AssemblyOperand::Word(name) => Piece::Name(name.as_str()),
            AssemblyOperand::Id(name) => Piece::Id(*ids.entry(Some(*name)).or_insert_with(|| self.out.id())),
            AssemblyOperand::Result => Piece::Id(*ids.entry(None).or_insert_with(|| self.out.id())),
            AssemblyOperand::Literal(value) => Piece::Literal(*value),
            AssemblyOperand::String(text) => Piece::Text(text.as_str()),
            AssemblyOperand::Argument(index) => Piece::Id(args[*index as usize]),
            AssemblyOperand::Type(ty) => Piece::Id(self.ty(*ty)),
            AssemblyOperand::Builtin(name, ty) => Piece::Id(self.built_in(name.as_str(), *ty).0),
            AssemblyOperand::Flags(flags) => {
                Piece::Flags(flags.iter().mapped(|flag| self.assembly_operand(flag, args, ids)))
            }
        }
    }

    /// Reads each piece as the kind of operand that the grammar has in its place.
    fn encode(&mut self, instruction: &Instruction, pieces: Vec<Piece>) -> Vec<Word> {
        let required = instruction.required_operands;
        if pieces.len() < required {
            self.refuse(format!("`Op{}` needs at least {required} operands", instruction.name));
            return vec![0; required];
        }
        // Those that an enumerant brings come before the instruction's next.
        let (mut declared, mut kinds) = (instruction.operands.iter(), Vec::new());
        // A number may stand for an enumerant that has operands of its own.
        let mut may_have_more = instruction.is_open_ended || instruction.opcode == Op::SpecConstantOp;
        let mut words = Vec::with_capacity(pieces.len());
        for piece in pieces {
            let kind = kinds.pop().or_else(|| declared.next().copied());
            if kind.is_none() && !may_have_more {
                self.refuse(format!("this `Op{}` has too many operands", instruction.name));
            }
            let kind = kind.unwrap_or(OperandKind::Id);
            may_have_more |= matches!(kind, OperandKind::Enumerant(_)) && !matches!(piece, Piece::Name(_));
            let word = match piece {
                Piece::Id(id) => id,
                Piece::Text(text) if kind == OperandKind::Id => self.string(text),
                Piece::Text(text) => {
                    words.extend(with_string(&[], text));
                    continue;
                }
                Piece::Name("glsl450") => self.out.import("GLSL.std.450"),
                Piece::Name("debugPrintf") => self.out.import("NonSemantic.DebugPrintf"),
                Piece::Name("__entryPoint") => 0,
                _ => {
                    let value = self.enumerated(&piece, kind, &mut kinds);
                    let is_id = matches!(kind, OperandKind::IdOf(_))
                        || kind == OperandKind::Id && !matches!(piece, Piece::Literal(_));
                    if is_id { self.uint(value) } else { value }
                }
            };
            words.push(word);
        }
        words
    }

    /// The value of a literal or of named enumerants, whose own operands are added to `kinds`.
    fn enumerated(&mut self, piece: &Piece, kind: OperandKind, kinds: &mut Vec<OperandKind>) -> Word {
        let name = match piece {
            Piece::Name(name) => *name,
            Piece::Flags(flags) => return flags.iter().fold(0, |all, flag| all | self.enumerated(flag, kind, kinds)),
            Piece::Id(value) | Piece::Literal(value) => return *value,
            Piece::Text(_) => return 0,
        };
        let own = match kind {
            OperandKind::IdOf(kind) | OperandKind::Enumerant(kind) => kind.enumerant(name).map(|row| (kind, row)),
            OperandKind::ExtendedOpcode => {
                let Some(row) = grammar::extended_instruction(name) else {
                    return self.refuse(format!("`{name}` is not an instruction of GLSL.std.450"));
                };
                self.out.require_any(&row.capabilities());
                return row.word;
            }
            _ => None,
        };
        let Some((kind, row)) = own.or_else(|| grammar::prefixed_enumerant(name)) else {
            return self.refuse(format!("`{name}` is not a name that SPIR-V has for this operand"));
        };
        if !kind.is_capability() {
            self.out.require_any(&row.capabilities());
        }
        kinds.extend(OperandKind::all_of(&row).iter().rev());
        row.word
    }

    /// Writes an instruction to the section where it belongs, with all that it requires.
    fn place_instruction(&mut self, instruction: &Instruction, words: &[Word]) {
        self.out.require_any(&instruction.capabilities);
        if instruction.capabilities.is_empty() {
            self.out.require_any_extension(&instruction.extensions);
        }
        match instruction.opcode {
            Op::Capability => {
                Capability::from_u32(words[0]).into_iter().for_each(|capability| self.out.require(capability))
            }
            Op::ExecutionMode => self.body.written.modes.push((ExecutionMode { word: words[1] }, words[2..].to_vec())),
            op @ (Op::Name | Op::MemberName) => push(&mut self.out.names, op, words),
            op @ Op::String => push(&mut self.out.sources, op, words),
            op if instruction.class == Class::Annotation => self.out.decorate_once(op, words),
            Op::Variable if words[2] == StorageClass::Function.word => {
                push(&mut self.body.variables, Op::Variable, words)
            }
            Op::Variable => {
                push_value(&mut self.out.declarations, Op::Variable, words[0], words[1], &words[2..]);
                self.note_use(words[1], StorageClass { word: words[2] });
            }
            op if op.aborts() => self.terminate(op, words),
            op => {
                if op == Op::BeginInvocationInterlockEXT {
                    self.body.written.modes.push((ExecutionMode::PixelInterlockOrderedEXT, Vec::new()));
                }
                self.body.written.takes_derivatives |= (Op::DPdx.word..=Op::FwidthCoarse.word).contains(&op.word);
                self.statement(op, words);
            }
        }
    }
}

fn prepend(pieces: &mut Vec<Piece>, first: Piece, second: Piece) {
    pieces.insert(0, second);
    pieces.insert(0, first);
}

fn define(name: &AssemblyOperand, id: Word, ids: &mut Ids) {
    ids.insert(if let AssemblyOperand::Id(name) = name { Some(*name) } else { None }, id);
}
