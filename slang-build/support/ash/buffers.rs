/// A part of a buffer that holds a `T`, or an array of them if `T` is a slice.
#[repr(transparent)]
#[derive(Debug)]
pub struct BufferRange<T: ?Sized>(pub vk::DescriptorBufferInfo, core::marker::PhantomData<fn(&T)>);

/// What a buffer holds whose struct ends in an array without a length: a `Header`, and then any number of `Item`.
#[derive(Debug)]
pub struct WithTail<Header, Item>(Header, [Item]);

impl<T: ?Sized> Copy for BufferRange<T> {}

impl<T: ?Sized> Clone for BufferRange<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> BufferRange<T> {
    fn of_bytes(buffer: vk::Buffer, offset: u64, range: u64) -> Self {
        Self(vk::DescriptorBufferInfo { buffer, offset, range }, core::marker::PhantomData)
    }
}

impl<T> BufferRange<T> {
    /// Says that `buffer` holds a `T` at `offset`.
    pub fn new(buffer: vk::Buffer, offset: u64) -> Self {
        Self::of_bytes(buffer, offset, core::mem::size_of::<T>() as u64)
    }
}

impl<T> BufferRange<[T]> {
    const STRIDE: u64 = core::mem::size_of::<T>() as u64;

    /// Says that `buffer` holds `len` elements from `offset` on.
    pub fn array(buffer: vk::Buffer, offset: u64, len: u64) -> Self {
        Self::of_bytes(buffer, offset, len * Self::STRIDE)
    }

    /// The number of elements.
    pub fn len(self) -> u32 {
        (self.0.range / Self::STRIDE) as u32
    }

    /// Whether there are no elements. A descriptor needs some.
    pub fn is_empty(self) -> bool {
        self.0.range == 0
    }

    /// Some of the elements.
    ///
    /// # Panics
    ///
    /// If the range goes past the end.
    #[must_use]
    #[track_caller]
    pub fn slice(self, range: impl core::ops::RangeBounds<u32>) -> Self {
        let (start, len) = part_of(range, self.0.range / Self::STRIDE);
        Self::array(self.0.buffer, self.0.offset + start * Self::STRIDE, len)
    }
}

impl<Header, Item> BufferRange<WithTail<Header, Item>> {
    const HEADER: u64 = core::mem::size_of::<Header>() as u64;

    /// Says that `buffer` holds a header at `offset`, and then `len` items.
    pub fn with_tail(buffer: vk::Buffer, offset: u64, len: u64) -> Self {
        Self::of_bytes(buffer, offset, Self::HEADER + len * core::mem::size_of::<Item>() as u64)
    }

    /// The header, as an array of one.
    pub fn header(self) -> BufferRange<[Header]> {
        BufferRange::array(self.0.buffer, self.0.offset, 1)
    }

    /// The items.
    pub fn items(self) -> BufferRange<[Item]> {
        BufferRange::of_bytes(self.0.buffer, self.0.offset + Self::HEADER, self.0.range - Self::HEADER)
    }
}

impl<T: VertexIndex> BufferRange<[T]> {
    /// Makes these the indices of the draws that follow.
    ///
    /// # Safety
    ///
    /// As `vkCmdBindIndexBuffer`.
    pub unsafe fn bind_as_indices(self, device: &ash::Device, commands: vk::CommandBuffer) {
        let ty = if Self::STRIDE == 2 { vk::IndexType::UINT16 } else { vk::IndexType::UINT32 };
        unsafe { device.cmd_bind_index_buffer(commands, self.0.buffer, self.0.offset, ty) }
    }
}

impl<T: DrawArguments> BufferRange<[T]> {
    /// Draws once for each element. More than one needs the feature `multi_draw_indirect`.
    ///
    /// # Safety
    ///
    /// As `vkCmdDrawIndirect`.
    pub unsafe fn draw_indirect(self, device: &ash::Device, commands: vk::CommandBuffer) {
        unsafe { device.cmd_draw_indirect(commands, self.0.buffer, self.0.offset, self.len(), Self::STRIDE as u32) }
    }
}

impl<T: DrawIndexedArguments> BufferRange<[T]> {
    /// Draws with indices, once for each element. More than one needs the feature `multi_draw_indirect`.
    ///
    /// # Safety
    ///
    /// As `vkCmdDrawIndexedIndirect`.
    pub unsafe fn draw_indexed_indirect(self, device: &ash::Device, commands: vk::CommandBuffer) {
        let vk::DescriptorBufferInfo { buffer, offset, .. } = self.0;
        unsafe { device.cmd_draw_indexed_indirect(commands, buffer, offset, self.len(), Self::STRIDE as u32) }
    }
}

impl<T: DispatchArguments> BufferRange<[T]> {
    /// Dispatches once for each element.
    ///
    /// # Safety
    ///
    /// As `vkCmdDispatchIndirect`.
    pub unsafe fn dispatch_indirect(self, device: &ash::Device, commands: vk::CommandBuffer) {
        for index in 0..u64::from(self.len()) {
            unsafe { device.cmd_dispatch_indirect(commands, self.0.buffer, self.0.offset + index * Self::STRIDE) }
        }
    }
}
