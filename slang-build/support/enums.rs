/// The device gave an enum a value that is none of its cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NoSuchCase {
    /// The enum's Rust type.
    pub enumeration: &'static str,
    /// The value.
    pub value: i128,
}

impl core::fmt::Display for NoSuchCase {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(formatter, "{} is no case of `{}`", self.value, self.enumeration)
    }
}

impl core::error::Error for NoSuchCase {}

/// The case whose value is `raw`. If there is none it notes that in `invalid`, and what it gives is thrown away.
pub(super) fn case<Raw: Copy + Into<i128>, Enum: Default>(
    raw: Raw,
    from_raw: fn(Raw) -> Option<Enum>,
    invalid: &mut Option<NoSuchCase>,
) -> Enum {
    from_raw(raw).unwrap_or_else(|| {
        invalid.get_or_insert(NoSuchCase { enumeration: core::any::type_name::<Enum>(), value: raw.into() });
        Enum::default()
    })
}
