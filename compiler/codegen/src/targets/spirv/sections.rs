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
    /// By opcode and operands.
    interned: Map<Vec<Word>, Word>,
    /// Room to spell a key of that in.
    key: Vec<Word>,
}

pub fn push(section: &mut Vec<Word>, op: Op, operands: &[Word]) {
    section.push((operands.len() as Word + 1) << 16 | op.word);
    section.extend_from_slice(operands);
}

/// Appends an instruction that has a result type and a result.
pub fn push_value(section: &mut Vec<Word>, op: Op, ty: Word, id: Word, operands: &[Word]) {
    section.extend_from_slice(&[(operands.len() as Word + 3) << 16 | op.word, ty, id]);
    section.extend_from_slice(operands);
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
    let bytes = &text.as_bytes()[..text.len().min(4 * (MAX_OPERANDS - operands) - 1)];
    let start = words.len();
    words.resize(start + bytes.len() / 4 + 1, 0);
    let mut at = 0;
    while at < bytes.len() {
        words[start + at / 4] |= Word::from(bytes[at]) << (at % 4 * 8);
        at += 1;
    }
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
        let start = self.names.len();
        self.names.extend_from_slice(&[Op::Name.word, id]);
        push_string(&mut self.names, 1, name);
        self.names[start] |= ((self.names.len() - start) as Word) << 16;
    }

    pub fn decorate(&mut self, id: Word, decoration: Decoration, operands: &[Word]) {
        self.decorations.extend_from_slice(&[
            (operands.len() as Word + 3) << 16 | Op::Decorate.word,
            id,
            decoration.word,
        ]);
        self.decorations.extend_from_slice(operands);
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
        let first = (operands.len() as Word + 4) << 16 | Op::MemberDecorate.word;
        self.decorations.extend_from_slice(&[first, id, member as Word, decoration.word]);
        self.decorations.extend_from_slice(operands);
    }

    /// Declares a type that is unlike any other, so that it can have decorations of its own.
    pub fn unique_type(&mut self, op: Op, operands: &[Word]) -> Word {
        let id = self.id();
        self.declarations.extend_from_slice(&[(operands.len() as Word + 2) << 16 | op.word, id]);
        self.declarations.extend_from_slice(operands);
        id
    }

    pub fn intern_type(&mut self, op: Op, operands: &[Word]) -> Word {
        if let Some(id) = self.find_interned(&[op.word], operands) {
            return id;
        }
        let id = self.unique_type(op, operands);
        self.interned.insert(self.key.clone(), id);
        id
    }

    /// Leaves the key in [`Self::key`].
    fn find_interned(&mut self, head: &[Word], operands: &[Word]) -> Option<Word> {
        self.key.clear();
        self.key.extend_from_slice(head);
        self.key.extend_from_slice(operands);
        self.interned.get(&self.key).copied()
    }

    /// Declares a constant or a global variable.
    pub fn declare(&mut self, op: Op, ty: Word, operands: &[Word]) -> Word {
        let id = self.id();
        push_value(&mut self.declarations, op, ty, id, operands);
        id
    }

    pub fn intern_constant(&mut self, op: Op, ty: Word, operands: &[Word]) -> Word {
        if let Some(id) = self.find_interned(&[op.word, ty], operands) {
            return id;
        }
        let id = self.declare(op, ty, operands);
        self.interned.insert(self.key.clone(), id);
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
        let mut words =
            vec![spirv::MAGIC_NUMBER, 1 << 16 | Word::from(self.minor_version) << 8, 0, self.last_id + 1, 0];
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
