/// Where Direct3D expects a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    /// `b`, `t`, `u` or `s`.
    pub class: char,
    /// The register's number.
    pub index: u32,
    /// The register space.
    pub space: u32,
}

/// A `D3D12_ROOT_SIGNATURE_DESC1`. It has only what the pipeline uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RootSignature {
    /// `D3D12_ROOT_SIGNATURE_FLAGS`
    pub flags: u32,
    /// In the order of their indices.
    pub parameters: &'static [RootParameter],
    /// The same for `[RootSignature("…")]`, or for DXC's `-rootsig-define`.
    pub hlsl: &'static str,
}

/// A `D3D12_ROOT_PARAMETER1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RootParameter {
    /// How it is bound.
    pub kind: RootKind,
    /// `D3D12_SHADER_VISIBILITY`
    pub visibility: u32,
    /// Those of a table lie one after another. The other kinds have one.
    pub ranges: &'static [RegisterRange],
}

/// How a [`RootParameter`] is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RootKind {
    /// Push constants.
    Constants {
        /// Their size, in words of 32 bits.
        words: u32,
    },
    /// The address of a buffer, for push constants that do not fit.
    ConstantBuffer,
    /// A table of descriptors.
    Table,
}

/// A `D3D12_DESCRIPTOR_RANGE1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegisterRange {
    /// The path to the resource in the shader, such as `material.albedo`.
    pub name: &'static str,
    /// Where it starts.
    pub first: Register,
    /// `None` if it is unbounded, and its descriptors are then volatile.
    pub count: Option<u32>,
}

/// A `D3D12_INPUT_ELEMENT_DESC`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputElement {
    /// Without its index.
    pub semantic: &'static core::ffi::CStr,
    /// The 3 of `TEXCOORD3`.
    pub semantic_index: u32,
    /// `DXGI_FORMAT`
    pub format: u32,
    /// Which vertex buffer holds it.
    pub slot: u32,
    /// Bytes from the start of the vertex.
    pub offset: u32,
    /// Whether it steps with each instance, and not with each vertex.
    pub is_per_instance: bool,
}
