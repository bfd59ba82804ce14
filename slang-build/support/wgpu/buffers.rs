/// A uniform buffer that holds one `T`, or a part of a buffer that does.
#[derive(Clone, Debug)]
pub struct UniformBuffer<T>(BufferPart, core::marker::PhantomData<T>);

impl<T: Bytes> UniformBuffer<T> {
    /// Creates the buffer with `value` in it.
    pub fn new(device: &wgpu::Device, value: impl Into<T>) -> Self {
        BufferOptions::default().uniform(device, value)
    }

    /// Says that `buffer` holds a `T`.
    pub fn from_raw(buffer: wgpu::Buffer) -> Self {
        Self::from_raw_at(buffer, 0)
    }

    /// Says that `buffer` holds a `T` at the byte `offset`.
    pub fn from_raw_at(buffer: wgpu::Buffer, offset: u64) -> Self {
        let size = uniform_bytes::<T>().min(buffer.size().saturating_sub(offset)).max(bytes_in::<T>(1));
        Self(BufferPart::new(buffer, offset, size), core::marker::PhantomData)
    }

    /// Replaces the value, as of the next submission.
    pub fn write(&self, queue: &wgpu::Queue, value: impl Into<T>) {
        self.0.write(queue, as_bytes(&value.into()));
    }

    /// The whole untyped buffer.
    pub fn raw(&self) -> &wgpu::Buffer {
        &self.0.buffer
    }

    /// The part of it that holds the value.
    pub fn binding(&self) -> wgpu::BufferBinding<'_> {
        self.0.binding()
    }
}

/// A uniform buffer of many `T`, of which a dynamic offset picks one.
#[derive(Clone, Debug)]
pub struct DynamicBuffer<T> {
    first: UniformBuffer<T>,
    stride: u32,
}

impl<T: Bytes> DynamicBuffer<T> {
    /// Creates the buffer, with the values spaced as the device demands.
    pub fn new(device: &wgpu::Device, values: impl IntoIterator<Item = impl Into<T>>) -> Self {
        let stride = Self::stride(device);
        let mut bytes = Vec::new();
        for value in values {
            bytes.extend_from_slice(as_bytes(&value.into()));
            bytes.resize(bytes.len().next_multiple_of(stride as usize), 0);
        }
        let size = u64::from(stride).max(bytes.len() as u64);
        Self::from_raw(device, BufferOptions::default().create::<T>(device, wgpu::BufferUsages::UNIFORM, &bytes, size))
    }

    /// Says that `buffer` holds values that are [`Self::stride`] apart.
    pub fn from_raw(device: &wgpu::Device, buffer: wgpu::Buffer) -> Self {
        Self { first: UniformBuffer::from_raw(buffer), stride: Self::stride(device) }
    }

    /// The bytes from one value to the next.
    pub fn stride(device: &wgpu::Device) -> u32 {
        (core::mem::size_of::<T>() as u32).next_multiple_of(device.limits().min_uniform_buffer_offset_alignment)
    }

    /// The dynamic offset that picks the value at `index`.
    pub fn offset(&self, index: u32) -> u32 {
        index * self.stride
    }

    /// The value at `index`, for a binding that has no dynamic offset.
    pub fn get(&self, index: u32) -> UniformBuffer<T> {
        UniformBuffer::from_raw_at(self.raw().clone(), self.offset(index).into())
    }

    /// Replaces one value, as of the next submission.
    pub fn write(&self, queue: &wgpu::Queue, index: u32, value: impl Into<T>) {
        self.get(index).write(queue, value);
    }

    /// The untyped buffer.
    pub fn raw(&self) -> &wgpu::Buffer {
        self.first.raw()
    }

    /// The binding of the first value, which the offset then moves.
    pub fn binding(&self) -> wgpu::BufferBinding<'_> {
        self.first.binding()
    }
}

/// An array of `T` for use as storage, vertices, indices or indirect arguments: a whole buffer, or a part of one.
#[derive(Clone, Debug)]
pub struct ArrayBuffer<T>(BufferPart, core::marker::PhantomData<T>);

impl<T: Bytes + Copy> ArrayBuffer<T> {
    /// Creates the buffer, converting each value to its mirror.
    pub fn new(device: &wgpu::Device, values: impl IntoIterator<Item = impl Into<T>>) -> Self {
        BufferOptions::default().array(device, values)
    }

    /// Creates the buffer from mirrors, which need no converting.
    pub fn from_slice(device: &wgpu::Device, values: &[T]) -> Self {
        BufferOptions::default().array_from_slice(device, values)
    }

    /// Creates a buffer of `len` elements whose bytes are zero.
    pub fn zeroed(device: &wgpu::Device, len: u32) -> Self {
        BufferOptions::default().zeroed(device, len)
    }

    /// Says that `buffer` starts with `len` elements.
    pub fn from_raw(buffer: wgpu::Buffer, len: u32) -> Self {
        Self::from_raw_at(buffer, 0, len)
    }

    /// Says that `buffer` holds `len` elements from the byte `offset` on.
    pub fn from_raw_at(buffer: wgpu::Buffer, offset: u64, len: u32) -> Self {
        Self(BufferPart::new(buffer, offset, bytes_in::<T>(len)), core::marker::PhantomData)
    }

    /// Some of the elements, in the same memory. To be bound as storage, they start at a multiple of
    /// [`Self::storage_step`].
    ///
    /// # Panics
    ///
    /// If the range goes past the end.
    #[must_use]
    #[track_caller]
    pub fn slice(&self, range: impl core::ops::RangeBounds<u32>) -> Self {
        let (start, len) = part_of(range, self.len().into());
        Self(self.0.within(start * bytes_in::<T>(1), len * bytes_in::<T>(1)), core::marker::PhantomData)
    }

    /// The fewest elements that lie between two places where the device lets a storage binding start.
    pub fn storage_step(device: &wgpu::Device) -> u32 {
        let alignment = device.limits().min_storage_buffer_offset_alignment;
        (alignment >> core::mem::size_of::<T>().trailing_zeros()).max(1)
    }

    /// The number of elements.
    pub fn len(&self) -> u32 {
        (self.0.size / bytes_in::<T>(1)) as u32
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.0.size == 0
    }

    /// Replaces the elements from `first` on, as of the next submission.
    ///
    /// # Panics
    ///
    /// If they go past the end, or share a word of four bytes with others.
    #[track_caller]
    pub fn write(&self, queue: &wgpu::Queue, first: u32, values: &[T]) {
        self.slice(first..first.saturating_add(values.len() as u32)).0.write(queue, as_bytes(values));
    }

    /// Blocks until all submitted work is done, and gives the elements. A browser needs [`Self::read_with`].
    ///
    /// # Errors
    ///
    /// If the device is lost.
    pub fn read<Plain: From<T>>(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
    ) -> Result<Vec<Plain>, wgpu::BufferAsyncError> {
        let (staging, range) = self.0.stage(device, queue);
        // Another thread's poll may be the one that calls back, so waiting once is not enough.
        let waiting = alloc::sync::Arc::new(());
        let callback = alloc::sync::Arc::clone(&waiting);
        staging.map_async(wgpu::MapMode::Read, .., move |_| drop(callback));
        while alloc::sync::Arc::strong_count(&waiting) > 1 {
            device.poll(wgpu::PollType::wait_indefinitely()).map_err(|_| wgpu::BufferAsyncError)?;
        }
        read_mapped::<T, Plain>(&staging, range)
    }

    /// Returns at once, and gives `receive` the elements when all submitted work is done. Outside a browser that is
    /// during a later submission or poll.
    pub fn read_with<Plain: From<T>>(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        receive: impl FnOnce(Result<Vec<Plain>, wgpu::BufferAsyncError>) + wgpu::WasmNotSend + 'static,
    ) {
        let (staging, range) = self.0.stage(device, queue);
        staging.clone().map_async(wgpu::MapMode::Read, .., move |mapped| {
            receive(mapped.and_then(|()| read_mapped::<T, Plain>(&staging, range)));
        });
    }

    /// The whole untyped buffer.
    pub fn raw(&self) -> &wgpu::Buffer {
        &self.0.buffer
    }

    /// The byte of [`Self::raw`] at which the elements start.
    pub fn offset(&self) -> u64 {
        self.0.offset
    }

    /// The bytes of the elements; those of the whole buffer if there are none, since wgpu has no empty slice.
    pub fn raw_slice(&self) -> wgpu::BufferSlice<'_> {
        if self.is_empty() { self.raw().slice(..) } else { self.raw().slice(self.0.offset..self.0.offset + self.0.size) }
    }

    /// The elements, as a storage buffer with a dynamic offset takes its first window.
    pub fn binding(&self) -> wgpu::BufferBinding<'_> {
        self.0.binding()
    }

    /// wgpu binds no empty range, so one element of zeros stands for that.
    fn bound(&self, device: &wgpu::Device) -> BufferPart {
        if self.is_empty() { Self::zeroed(device, 1).0 } else { self.0.clone() }
    }
}

/// A storage buffer whose struct ends in an array without a length: a `Header`, and then any number of `Item`.
#[derive(Clone, Debug)]
pub struct TailBuffer<Header, Item>(BufferPart, core::marker::PhantomData<(Header, Item)>);

impl<Header: Bytes + Copy, Item: Bytes + Copy> TailBuffer<Header, Item> {
    /// No struct is aligned to more.
    const PADDING: u64 = 32;

    /// Creates the buffer, converting each value to its mirror.
    pub fn new(device: &wgpu::Device, header: impl Into<Header>, items: impl IntoIterator<Item = impl Into<Item>>) -> Self {
        let items: Vec<Item> = items.into_iter().map(Into::into).collect();
        Self::create(device, &[as_bytes(&header.into()), as_bytes(&items[..])].concat(), items.len() as u32)
    }

    /// Creates the buffer with `len` items whose bytes are zero.
    pub fn with_len(device: &wgpu::Device, header: impl Into<Header>, len: u32) -> Self {
        Self::create(device, as_bytes(&header.into()), len)
    }

    fn create(device: &wgpu::Device, contents: &[u8], len: u32) -> Self {
        let size = (bytes_in::<Header>(1) + bytes_in::<Item>(len.max(1))).next_multiple_of(Self::PADDING);
        let buffer = BufferOptions::default().create::<Header>(device, BufferOptions::array_usage(device), contents, size);
        let mut whole = Self::from_raw_at(buffer, 0, len);
        whole.0.is_padded = true;
        whole
    }

    /// Says that `buffer` holds a header at the byte `offset`, and then `len` items.
    pub fn from_raw_at(buffer: wgpu::Buffer, offset: u64, len: u32) -> Self {
        Self(BufferPart::new(buffer, offset, bytes_in::<Header>(1) + bytes_in::<Item>(len)), core::marker::PhantomData)
    }

    /// The header, as an array of one in the same memory, to be read, written or used as indirect arguments.
    pub fn header(&self) -> ArrayBuffer<Header> {
        ArrayBuffer(self.0.within(0, bytes_in::<Header>(1)), core::marker::PhantomData)
    }

    /// The items, in the same memory.
    pub fn items(&self) -> ArrayBuffer<Item> {
        let start = bytes_in::<Header>(1);
        ArrayBuffer(self.0.within(start, self.0.size - start), core::marker::PhantomData)
    }

    /// The whole untyped buffer.
    pub fn raw(&self) -> &wgpu::Buffer {
        &self.0.buffer
    }

    /// wgpu binds no fewer bytes than `least`, those of the struct with one item.
    fn bound(&self, least: u64) -> BufferPart {
        self.0.within(0, self.0.size.max(least))
    }
}
