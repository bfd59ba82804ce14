/// Slang's `DescriptorHandle<T>`: an index into the heap's array that `Heap` names.
#[repr(transparent)]
pub struct DescriptorHandle<Heap>(pub [u32; 2], core::marker::PhantomData<fn() -> Heap>);
unsafe impl<Heap> Bytes for DescriptorHandle<Heap> {}

impl<Heap> DescriptorHandle<Heap> {
    /// The handle of the resource at `index` in the heap for its type.
    pub const fn new(index: u32) -> Self {
        Self::from_raw([index, 0])
    }

    /// A handle with these bits, such as the address of an acceleration structure.
    pub const fn from_raw(words: [u32; 2]) -> Self {
        Self(words, core::marker::PhantomData)
    }
}

impl<Heap> Copy for DescriptorHandle<Heap> {}

impl<Heap> Clone for DescriptorHandle<Heap> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Heap> Default for DescriptorHandle<Heap> {
    fn default() -> Self {
        Self::new(0)
    }
}

impl<Heap> Eq for DescriptorHandle<Heap> {}

impl<Heap> PartialEq for DescriptorHandle<Heap> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<Heap> core::fmt::Debug for DescriptorHandle<Heap> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_tuple("DescriptorHandle").field(&self.0).finish()
    }
}
