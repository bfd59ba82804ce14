//! What a module's uses of memory demand of its declarations, reads and barriers.

use slang_base::Set;
use slang_base::lists::*;
use slang_ir::{Access, AddressSpace, Annotations, Module, Op, TextureOp, Type, TypeKind};

pub struct Memory {
    /// Coherence is a part of a type in Metal, so all resources of one type have it if any asks for it.
    pub coherent: Set<TypeKind>,
    /// Then a thread may read a texel that it has written.
    pub writes_textures: bool,
    /// Then what the shader knows as `groupshared` may lie in a task's payload.
    pub sends_payload: bool,
}

impl Memory {
    pub fn of(module: &Module) -> Memory {
        let types = &module.types;
        let globals = module.globals_used_by(&module.reachable());
        let mut coherent = Set::default();
        let mut note = |annotations: &Annotations, ty: Type| match types.kind(types.innermost(ty)) {
            _ if !(annotations.memory.coherent || annotations.memory.volatile) => {}
            kind @ TypeKind::Buffer(buffer) if buffer.access != Access::Read => _ = coherent.insert(kind),
            kind @ TypeKind::Texture(texture) if texture.access != Access::Read => _ = coherent.insert(kind),
            _ => {}
        };
        globals.iter().for_each(|&id| note(&module.globals[id].annotations, module.global_type(id)));
        let fields = types.structs.iter().flat_map(|(_, definition)| &definition.fields);
        fields.for_each(|field| note(&field.annotations, field.ty));

        let is_sent = |&id| module.global_space(id) == AddressSpace::TaskPayload && !module.is_whole_varying(id);
        let writers = module.functions_with(&|inst| matches!(inst.op, Op::Texture(TextureOp::Store, _)));
        Memory { coherent, writes_textures: !writers.is_empty(), sends_payload: globals.iter().any(is_sent) }
    }
}
