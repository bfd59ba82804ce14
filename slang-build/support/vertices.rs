/// A vertex attribute, for any API.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VertexInput {
    /// The field's name in the shader.
    pub name: &'static str,
    /// The location, or Metal's attribute index.
    pub location: u32,
    /// Which vertex buffer holds it.
    pub buffer: u32,
    /// Bytes from the start of the vertex.
    pub offset: u32,
    /// As WebGPU spells it, such as `float32x3`.
    pub format: &'static str,
}
