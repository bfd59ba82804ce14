//! The sections of a module as words, with its ids, capabilities and interned declarations.

use super::grammar::{self as spirv, Capability, Decoration, Op, Word};
use crate::usage::Preamble;
use slang_base::Map;
use slang_base::lists::*;

#[derive(Default)]
pub struct Sections {
    pub minor_version: u8,
    last_id: Word,
    capabilities: Vec<Capability>,
    /// Those that the grammar does not have yet.
    pub newer_capabilities: Vec<Word>,
    extensions: Vec<&'static str>,
    imports: Vec<(&'static str, Word)>,
    pub entry_points: Vec<Word>,
    pub modes: Vec<Word>,
    pub sources: Vec<Word>,
    pub names: Vec<Word>,
    pub decorations: Vec<Word>,
    /// Types, constants and global variables.
    pub declarations: Vec<Word>,
    pub functions: Vec<Word>,
    /// By opcode, result type and operands.
    interned: Map<(Op, Word, Operands), Word>,
}

/// Most declarations have one or two, which take no allocation here.
#[derive(PartialEq, Eq, Hash)]
enum Operands {
    One(Word),
    Two(Word, Word),
    List(Vec<Word>),
}

impl Operands {
    fn of(words: &[Word]) -> Self {
        match *words {
            [only] => Self::One(only),
            [first, second] => Self::Two(first, second),
            _ => Self::List(words.to_vec()),
        }
    }
}

pub fn push(section: &mut Vec<Word>, op: Op, operands: &[Word]) {
    push_after(section, op, &[], operands);
}

/// Appends an instruction whose operands are in two parts.
pub fn push_after(section: &mut Vec<Word>, op: Op, mut leading: &[Word], mut operands: &[Word]) {
    section.push(((leading.len() + operands.len() + 1) as Word) << 16 | op.word);
    // For so few words this is quicker than a copy, above all unoptimised.
    while let [word, rest @ ..] = leading {
        section.push(*word);
        leading = rest;
    }
    while let [word, rest @ ..] = operands {
        section.push(*word);
        operands = rest;
    }
}

/// Appends an instruction that has a result type and a result.
pub fn push_value(section: &mut Vec<Word>, op: Op, ty: Word, id: Word, operands: &[Word]) {
    push_after(section, op, &[ty, id], operands);
}

/// An instruction's length must fit in 16 bits.
pub const MAX_OPERANDS: usize = 65_532;

/// `before`, then `text` with its terminating zero.
pub fn with_string(before: &[Word], text: &str) -> Vec<Word> {
    let mut words = Vec::with_capacity(before.len() + text.len() / 4 + 1);
    words.extend_from_slice(before);
    push_string(&mut words, before.len(), text);
    words
}

/// Appends as much of `text` as fits in an instruction after `operands` others.
fn push_string(words: &mut Vec<Word>, operands: usize, text: &str) {
    let mut bytes = &text.as_bytes()[..text.len().min(4 * (MAX_OPERANDS - operands) - 1)];
    while let [a, b, c, d, ref rest @ ..] = *bytes {
        words.push(Word::from_le_bytes([a, b, c, d]));
        bytes = rest;
    }
    let mut last = 0;
    while let [ref rest @ .., byte] = *bytes {
        last = last << 8 | byte as Word;
        bytes = rest;
    }
    words.push(last);
}

impl Sections {
    pub fn new(minor_version: u8) -> Self {
        // Enough for most shaders.
        let [names, decorations, declarations, functions] = [256, 256, 512, 1024].map_each(Vec::with_capacity);
        let capabilities = vec![Capability::Shader];
        Sections { minor_version, capabilities, names, decorations, declarations, functions, ..Sections::default() }
    }

    pub fn id(&mut self) -> Word {
        self.last_id += 1;
        self.last_id
    }

    pub fn require_version(&mut self, minor: u8) {
        self.minor_version = self.minor_version.max(minor);
    }

    /// Adds a capability, with the extension or version that it needs.
    pub fn require(&mut self, capability: Capability) {
        use Capability::*;
        if capability == Matrix || self.capabilities.contains(&capability) {
            return;
        }
        self.capabilities.push(capability);
        self.require_any_extension(&capability.extensions());
        match capability {
            RayTracingKHR | RayQueryKHR | MeshShadingEXT => self.require_version(4),
            ShaderInvocationReorderEXT | ShaderInvocationReorderNV | RayTracingMotionBlurNV => {
                self.require(RayTracingKHR)
            }
            _ if (GroupNonUniform as u32..=GroupNonUniformQuad as u32).contains(&(capability as u32)) => {
                self.require_version(3)
            }
            _ => {}
        }
    }

    /// Adds the most widely supported of some alternatives, unless one is there already.
    pub fn require_any(&mut self, alternatives: &[Capability]) {
        if alternatives.iter().any(|capability| self.capabilities.contains(capability)) {
            return;
        }
        let rank = |capability: &&Capability| match **capability {
            Capability::Kernel | Capability::Groups => 2,
            Capability::RayTracingNV | Capability::MeshShadingNV => 1,
            _ => 0,
        };
        if let Some(&capability) = alternatives.iter().min_by_key(rank) {
            self.require(capability);
        }
    }

    pub fn require_any_extension(&mut self, alternatives: &[&'static str]) {
        let rank =
            |name: &&&str| ["SPV_KHR", "SPV_EXT"].iter().position(|vendor| name.starts_with(vendor)).unwrap_or(2);
        if !alternatives.iter().any(|name| self.extensions.contains(name)) {
            self.extensions.extend(alternatives.iter().min_by_key(rank));
        }
    }

    /// The id of a set of extended instructions.
    pub fn import(&mut self, set: &'static str) -> Word {
        if let Some(&(_, id)) = self.imports.iter().find(|import| import.0 == set) {
            return id;
        }
        if set.starts_with("NonSemantic.") {
            self.require_any_extension(&["SPV_KHR_non_semantic_info"]);
        }
        let id = self.id();
        self.imports.push((set, id));
        id
    }

    pub fn name(&mut self, id: Word, name: &str) {
        self.push_name(Op::Name, &[id], name);
    }

    pub fn name_member(&mut self, id: Word, member: usize, name: &str) {
        self.push_name(Op::MemberName, &[id, member as Word], name);
    }

    fn push_name(&mut self, op: Op, named: &[Word], name: &str) {
        let start = self.names.len();
        push(&mut self.names, op, named);
        push_string(&mut self.names, named.len(), name);
        self.names[start] = ((self.names.len() - start) as Word) << 16 | op.word;
    }

    pub fn decorate(&mut self, id: Word, decoration: Decoration, operands: &[Word]) {
        push_after(&mut self.decorations, Op::Decorate, &[id, decoration.word], operands);
    }

    /// A `spirv_asm` block may be inlined many times, and SPIR-V refuses a decoration that is repeated.
    pub fn decorate_once(&mut self, op: Op, operands: &[Word]) {
        let (mut written, mut rest) = (Vec::new(), self.decorations.as_slice());
        push(&mut written, op, operands);
        while let Some(&first) = rest.first() {
            if rest.starts_with(&written) {
                return;
            }
            rest = &rest[(first >> 16) as usize..];
        }
        self.decorations.extend(written);
    }

    pub fn decorate_member(&mut self, id: Word, member: usize, decoration: Decoration, operands: &[Word]) {
        push_after(&mut self.decorations, Op::MemberDecorate, &[id, member as Word, decoration.word], operands);
    }

    /// Declares a type that is unlike any other, so that it can have decorations of its own.
    pub fn unique_type(&mut self, op: Op, operands: &[Word]) -> Word {
        let id = self.id();
        push_after(&mut self.declarations, op, &[id], operands);
        id
    }

    pub fn intern_type(&mut self, op: Op, operands: &[Word]) -> Word {
        let (id, is_new) = self.intern(op, 0, operands);
        if is_new {
            push_after(&mut self.declarations, op, &[id], operands);
        }
        id
    }

    /// The id of a declaration, and whether that has yet to be written.
    fn intern(&mut self, op: Op, ty: Word, operands: &[Word]) -> (Word, bool) {
        let next = self.last_id + 1;
        let id = *self.interned.entry((op, ty, Operands::of(operands))).or_insert(next);
        self.last_id = self.last_id.max(id);
        (id, id == next)
    }

    /// Declares a constant or a global variable.
    pub fn declare(&mut self, op: Op, ty: Word, operands: &[Word]) -> Word {
        let id = self.id();
        push_value(&mut self.declarations, op, ty, id, operands);
        id
    }

    pub fn intern_constant(&mut self, op: Op, ty: Word, operands: &[Word]) -> Word {
        let (id, is_new) = self.intern(op, ty, operands);
        if is_new {
            push_value(&mut self.declarations, op, ty, id, operands);
        }
        id
    }

    /// What the module asks of a device.
    pub fn preamble(&self) -> Preamble {
        let Sections { minor_version, capabilities, extensions, .. } = self;
        Preamble::SpirV {
            minor_version: *minor_version,
            capabilities: capabilities.clone(),
            extensions: extensions.clone(),
        }
    }

    pub fn finish(mut self) -> Vec<Word> {
        let addressing = match self.capabilities.contains(&Capability::PhysicalStorageBufferAddresses) {
            true => spirv::AddressingModel::PhysicalStorageBuffer64,
            false => spirv::AddressingModel::Logical,
        };
        let memory = match self.capabilities.contains(&Capability::VulkanMemoryModel) {
            true => spirv::MemoryModel::Vulkan,
            false => spirv::MemoryModel::GLSL450,
        };
        if self.entry_points.is_empty() {
            self.require(Capability::Linkage);
        }
        let mut words = Vec::with_capacity(64);
        words.extend_from_slice(&[
            spirv::MAGIC_NUMBER,
            1 << 16 | Word::from(self.minor_version) << 8,
            0,
            self.last_id + 1,
            0,
        ]);
        self.newer_capabilities.dedup();
        for capability in self.capabilities.iter().map(|&it| it as Word).chain(self.newer_capabilities) {
            push(&mut words, Op::Capability, &[capability]);
        }
        for extension in &self.extensions {
            push(&mut words, Op::Extension, &with_string(&[], extension));
        }
        for &(set, id) in &self.imports {
            push(&mut words, Op::ExtInstImport, &with_string(&[id], set));
        }
        push(&mut words, Op::MemoryModel, &[addressing.word, memory.word]);
        let Sections { entry_points, modes, sources, names, decorations, declarations, functions, .. } = self;
        [words, entry_points, modes, sources, names, decorations, declarations, functions].concat()
    }
}
