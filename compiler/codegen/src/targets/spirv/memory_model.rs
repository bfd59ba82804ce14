//! The operands that order memory. Cooperative types need Vulkan's memory model, where each access says what in the
//! older model a variable's decorations say, and where a barrier orders only the accesses that ask for it.

use super::Writer;
use super::assembly::Piece;
use super::grammar::{Capability, ImageOperands, MemoryAccess, MemorySemantics, Scope, StorageClass, Word};
use slang_base::Stage;
use slang_base::lists::*;
use slang_ir::layout::{Layout, Rules};
use slang_ir::{Access, AddressSpace, MemoryUse, Pointer, TypeKind, Value};

#[derive(Clone, Copy, Default)]
struct Qualifiers {
    coherent: bool,
    volatile: bool,
}

impl Writer<'_> {
    /// The scope of what all invocations must see. Vulkan's model has `Device` only as a further feature.
    pub(super) fn widest_scope(&self) -> Scope {
        if self.has_vulkan_model { Scope::QueueFamily } else { Scope::Device }
    }

    pub(super) fn barrier_semantics(&self, mut semantics: MemorySemantics) -> MemorySemantics {
        if self.has_vulkan_model && self.body.stage == Stage::Hull {
            semantics |= MemorySemantics::OUTPUT_MEMORY;
        }
        let is_fence = semantics != MemorySemantics::RELAXED;
        semantics.add_if(MemorySemantics::ACQUIRE_RELEASE, is_fence);
        semantics
            .add_if(MemorySemantics::MAKE_AVAILABLE | MemorySemantics::MAKE_VISIBLE, is_fence && self.has_vulkan_model);
        semantics
    }

    /// What the parameter behind a pointer or a resource is declared with.
    fn qualifiers(&self, value: Value) -> Qualifiers {
        let Some(global) = self.current().source_global(value) else { return Qualifiers::default() };
        let (types, memory) = (&self.module.types, self.module.globals[global].annotations.memory);
        let is_ordered = match types.kind(types.innermost(self.module.global_type(global))) {
            TypeKind::Buffer(buffer) => buffer.access == Access::RasterizerOrdered,
            TypeKind::Texture(texture) => texture.access == Access::RasterizerOrdered,
            _ => false,
        };
        Qualifiers { coherent: memory.coherent || memory.volatile || is_ordered, volatile: memory.volatile }
    }

    /// The mask of memory operands for an access through `value`, then those operands.
    pub(super) fn memory_operands(&mut self, value: Value, pointer: Pointer, usage: MemoryUse) -> Vec<Piece> {
        let (mut mask, mut operands) = (MemoryAccess::NONE, Vec::new());
        if let (AddressSpace::Device, Some(layout)) = (pointer.space, pointer.layout) {
            self.require_storage(StorageClass::PhysicalStorageBuffer, pointer.pointee, Some(layout));
            let rules = if layout.rules == Rules::C { Rules::C } else { Rules::Scalar };
            mask |= MemoryAccess::ALIGNED;
            operands.push(Piece::Literal(Layout { rules, ..layout }.extent(self.module, pointer.pointee).align));
        }
        let is_shared = matches!(pointer.space, AddressSpace::Workgroup | AddressSpace::Storage | AddressSpace::Device);
        if self.has_vulkan_model && is_shared {
            let declared = self.qualifiers(value);
            mask |= MemoryAccess::NON_PRIVATE_POINTER;
            mask.add_if(MemoryAccess::VOLATILE, declared.volatile);
            if usage.is_coherent || declared.coherent {
                let flush = if usage.writes {
                    MemoryAccess::MAKE_POINTER_AVAILABLE
                } else {
                    MemoryAccess::MAKE_POINTER_VISIBLE
                };
                mask |= flush;
                operands.push(Piece::Id(self.uint(self.widest_scope().word)));
            }
        }
        operands.insert(0, Piece::Literal(mask.word));
        operands
    }

    /// The memory operands of a load or a store, which most do without.
    pub(super) fn access_words(&mut self, value: Value, pointer: Pointer, writes: bool) -> Vec<Word> {
        if !self.has_vulkan_model && pointer.space != AddressSpace::Device {
            return Vec::new();
        }
        let access = self.memory_operands(value, pointer, MemoryUse { writes, is_coherent: false });
        let words = access.iter().filter_mapped(Piece::word);
        if words == [MemoryAccess::NONE.word] { Vec::new() } else { words }
    }

    /// The image operands of a read or a write of a storage texture, with the scope that follows them.
    pub(super) fn texel_operands(&mut self, texture: Value, writes: bool) -> (ImageOperands, Option<Word>) {
        if !self.has_vulkan_model {
            return (ImageOperands::NONE, None);
        }
        let (declared, mut mask) = (self.qualifiers(texture), ImageOperands::NON_PRIVATE_TEXEL);
        mask.add_if(ImageOperands::VOLATILE_TEXEL, declared.volatile);
        mask.add_if(ImageOperands::MAKE_TEXEL_AVAILABLE, declared.coherent && writes);
        mask.add_if(ImageOperands::MAKE_TEXEL_VISIBLE, declared.coherent && !writes);
        (mask, declared.coherent.then(|| self.uint(self.widest_scope().word)))
    }

    pub(super) fn declare_memory_model(&mut self) {
        if self.has_vulkan_model {
            self.out.require(Capability::VulkanMemoryModel);
        }
    }
}
