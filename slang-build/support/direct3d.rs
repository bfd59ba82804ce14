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
