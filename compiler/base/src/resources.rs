//! The kinds of resource and of stage output, which the library declares and the IR has types for.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    Read,
    ReadWrite,
    Write,
    RasterizerOrdered,
    Feedback,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BufferKind {
    Constant,
    ParameterBlock,
    PushConstant,
    ShaderRecord,
    /// `TextureBuffer<T>` and `tbuffer`.
    Texture,
    /// `GLSLShaderStorageBuffer<T>`: one `T`, read and written.
    Storage,
    Structured,
    Append,
    Consume,
    ByteAddress,
}

impl BufferKind {
    /// Whether Direct3D takes it for a constant buffer.
    pub fn is_constant(self) -> bool {
        use BufferKind::*;
        matches!(self, Constant | ParameterBlock | PushConstant | ShaderRecord)
    }

    /// Whether it holds a group of parameters, whose resources are bound beside it.
    pub fn holds_parameters(self) -> bool {
        self.is_constant() || self == BufferKind::Texture
    }

    /// Whether the buffer holds a run-time array of its element, rather than one.
    pub fn holds_array(self) -> bool {
        matches!(self, BufferKind::Structured | BufferKind::Append | BufferKind::Consume | BufferKind::ByteAddress)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topology {
    Points,
    Lines,
    Triangles,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MeshOutputKind {
    Vertices,
    Indices,
    Primitives,
}
