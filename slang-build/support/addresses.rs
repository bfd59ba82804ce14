/// The address of a `T` on the device: a pointer in Slang, and a buffer in a Metal argument buffer.
#[repr(transparent)]
pub struct DeviceAddress<T>(pub u64, core::marker::PhantomData<fn() -> T>);
unsafe impl<T> Bytes for DeviceAddress<T> {}

impl<T> DeviceAddress<T> {
    /// The null pointer.
    pub const NULL: Self = Self::new(0);

    /// Says that there is a `T` at `address`.
    pub const fn new(address: u64) -> Self {
        Self(address, core::marker::PhantomData)
    }

    /// The address of the element `count` further on.
    #[must_use]
    pub const fn add(self, count: u64) -> Self {
        Self::new(self.0 + count * core::mem::size_of::<T>() as u64)
    }
}

impl<T> Copy for DeviceAddress<T> {}

impl<T> Clone for DeviceAddress<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Default for DeviceAddress<T> {
    fn default() -> Self {
        Self::NULL
    }
}

impl<T> PartialEq for DeviceAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> core::fmt::Debug for DeviceAddress<T> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(formatter, "DeviceAddress({:#x})", self.0)
    }
}
