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

/// The enum and the value of a [`NoSuchCase`]. It names no type of this module, so that it can pass between crates.
#[doc(hidden)]
pub type Invalid = Option<(&'static str, i128)>;

#[doc(hidden)]
pub fn unless_invalid<T>(plain: T, invalid: Invalid) -> Result<T, NoSuchCase> {
    invalid.map_or(Ok(plain), |(enumeration, value)| Err(NoSuchCase { enumeration, value }))
}

/// The case whose value is `raw`. If there is none it notes that in `invalid`, and what it gives is thrown away.
#[doc(hidden)]
pub fn case<Raw: Copy + Into<i128>, Enum: Default>(raw: Raw, from_raw: fn(Raw) -> Option<Enum>, invalid: &mut Invalid) -> Enum {
    from_raw(raw).unwrap_or_else(|| {
        invalid.get_or_insert((core::any::type_name::<Enum>(), raw.into()));
        Enum::default()
    })
}
