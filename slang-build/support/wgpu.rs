extern crate alloc;

/// A render pass, compute pass or render bundle.
pub trait Pass {
    #[doc(hidden)]
    fn bind(&mut self, index: u32, group: &wgpu::BindGroup, offsets: &[u32]);
    #[doc(hidden)]
    fn push(&mut self, offset: u32, bytes: &[u8]);
}

macro_rules! passes {
    ($($pass:ident)*) => {$(
        impl Pass for wgpu::$pass<'_> {
            fn bind(&mut self, index: u32, group: &wgpu::BindGroup, offsets: &[u32]) {
                self.set_bind_group(index, group, offsets);
            }

            fn push(&mut self, offset: u32, bytes: &[u8]) {
                self.set_immediates(offset, bytes);
            }
        }
    )*};
}
passes!(RenderPass ComputePass RenderBundleEncoder);

fn create_buffer<T>(device: &wgpu::Device, usage: wgpu::BufferUsages, contents: &[u8]) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST;
    let descriptor = wgpu::util::BufferInitDescriptor { label: Some(core::any::type_name::<T>()), contents, usage };
    wgpu::util::DeviceExt::create_buffer_init(device, &descriptor)
}

/// A uniform buffer that holds one `T`.
#[derive(Clone, Debug)]
pub struct UniformBuffer<T>(wgpu::Buffer, core::marker::PhantomData<T>);

impl<T: Bytes> UniformBuffer<T> {
    /// Creates the buffer with `value` in it.
    pub fn new(device: &wgpu::Device, value: impl Into<T>) -> Self {
        Self::from_raw(create_buffer::<T>(device, wgpu::BufferUsages::UNIFORM, as_bytes(&value.into())))
    }

    /// Says that `buffer` holds a `T`.
    pub fn from_raw(buffer: wgpu::Buffer) -> Self {
        Self(buffer, core::marker::PhantomData)
    }

    /// Replaces the value, as of the next submission.
    pub fn write(&self, queue: &wgpu::Queue, value: impl Into<T>) {
        queue.write_buffer(&self.0, 0, as_bytes(&value.into()));
    }

    /// The untyped buffer.
    pub fn raw(&self) -> &wgpu::Buffer {
        &self.0
    }
}

/// A uniform buffer of many `T`, of which a dynamic offset picks one.
#[derive(Clone, Debug)]
pub struct DynamicBuffer<T> {
    buffer: wgpu::Buffer,
    stride: u32,
    element: core::marker::PhantomData<T>,
}

impl<T: Bytes> DynamicBuffer<T> {
    /// Creates the buffer, with the values spaced as the device demands.
    pub fn new(device: &wgpu::Device, values: impl IntoIterator<Item = impl Into<T>>) -> Self {
        let alignment = device.limits().min_uniform_buffer_offset_alignment;
        let stride = (core::mem::size_of::<T>() as u32).next_multiple_of(alignment);
        let mut bytes = alloc::vec::Vec::new();
        for value in values {
            bytes.extend_from_slice(as_bytes(&value.into()));
            bytes.resize(bytes.len().next_multiple_of(stride as usize), 0);
        }
        let buffer = create_buffer::<T>(device, wgpu::BufferUsages::UNIFORM, &bytes);
        Self { buffer, stride, element: core::marker::PhantomData }
    }

    /// The dynamic offset that picks the value at `index`.
    pub fn offset(&self, index: u32) -> u32 {
        index * self.stride
    }

    /// Replaces one value, as of the next submission.
    pub fn write(&self, queue: &wgpu::Queue, index: u32, value: impl Into<T>) {
        queue.write_buffer(&self.buffer, self.offset(index).into(), as_bytes(&value.into()));
    }

    /// The untyped buffer.
    pub fn raw(&self) -> &wgpu::Buffer {
        &self.buffer
    }

    /// The binding of the first value, which the offset then moves.
    pub(super) fn binding(&self) -> wgpu::BufferBinding<'_> {
        let size = wgpu::BufferSize::new(core::mem::size_of::<T>() as u64);
        wgpu::BufferBinding { buffer: &self.buffer, offset: 0, size }
    }
}

/// An array of `T` for use as storage, vertices, indices or indirect arguments.
#[derive(Clone, Debug)]
pub struct ArrayBuffer<T> {
    buffer: wgpu::Buffer,
    len: u32,
    element: core::marker::PhantomData<T>,
}

impl<T: Bytes + Copy> ArrayBuffer<T> {
    /// Creates the buffer, converting each value to its mirror.
    pub fn new(device: &wgpu::Device, values: impl IntoIterator<Item = impl Into<T>>) -> Self {
        Self::from_slice(device, &values.into_iter().map(Into::into).collect::<alloc::vec::Vec<T>>())
    }

    /// Creates the buffer from mirrors, which need no converting.
    pub fn from_slice(device: &wgpu::Device, values: &[T]) -> Self {
        Self::from_raw(create_buffer::<T>(device, Self::usage(device), as_bytes(values)), values.len() as u32)
    }

    /// Creates a buffer of `len` elements whose bytes are zero.
    pub fn zeroed(device: &wgpu::Device, len: u32) -> Self {
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(core::any::type_name::<T>()),
            size: Self::bytes_in(len).next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT),
            usage: Self::usage(device) | wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self::from_raw(buffer, len)
    }

    /// Says that `buffer` holds `len` elements.
    pub fn from_raw(buffer: wgpu::Buffer, len: u32) -> Self {
        Self { buffer, len, element: core::marker::PhantomData }
    }

    /// WebGL has no storage buffers, and lets no buffer hold both vertices and indices.
    fn usage(device: &wgpu::Device) -> wgpu::BufferUsages {
        use wgpu::BufferUsages as Use;
        match device.limits().max_storage_buffers_per_shader_stage {
            0 => Use::VERTEX,
            _ => Use::STORAGE | Use::VERTEX | Use::INDEX | Use::INDIRECT,
        }
    }

    fn bytes_in(count: u32) -> u64 {
        u64::from(count) * core::mem::size_of::<T>() as u64
    }

    /// The number of elements.
    pub fn len(&self) -> u32 {
        self.len
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Replaces the elements from `first` on, as of the next submission.
    pub fn write(&self, queue: &wgpu::Queue, first: u32, values: &[T]) {
        queue.write_buffer(&self.buffer, Self::bytes_in(first), as_bytes(values));
    }

    /// Blocks until all submitted work is done, and gives the elements. A browser cannot block.
    ///
    /// # Errors
    ///
    /// If the device is lost.
    pub fn read<Plain: From<T>>(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
    ) -> Result<alloc::vec::Vec<Plain>, wgpu::BufferAsyncError> {
        let staging = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: self.buffer.size(),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        encoder.copy_buffer_to_buffer(&self.buffer, 0, &staging, 0, None);
        queue.submit([encoder.finish()]);
        // Another thread's poll may be the one that calls back, so waiting once is not enough.
        let waiting = alloc::sync::Arc::new(());
        let callback = alloc::sync::Arc::clone(&waiting);
        staging.map_async(wgpu::MapMode::Read, .., move |_| drop(callback));
        while alloc::sync::Arc::strong_count(&waiting) > 1 {
            device.poll(wgpu::PollType::wait_indefinitely()).map_err(|_| wgpu::BufferAsyncError)?;
        }
        let bytes = staging.get_mapped_range(..).map_err(|_| wgpu::BufferAsyncError)?;
        Ok(from_bytes::<T>(&bytes).take(self.len as usize).map(Plain::from).collect())
    }

    /// The untyped buffer.
    pub fn raw(&self) -> &wgpu::Buffer {
        &self.buffer
    }
}

/// The bindings of an array of buffers.
pub(super) fn whole_buffers<'a>(buffers: impl Iterator<Item = &'a wgpu::Buffer>) -> alloc::vec::Vec<wgpu::BufferBinding<'a>> {
    buffers.map(wgpu::Buffer::as_entire_buffer_binding).collect()
}

/// The kind of a sampler's binding.
pub(super) const fn sampler_type(compares: bool, filters: bool) -> wgpu::SamplerBindingType {
    match (compares, filters) {
        (true, _) => wgpu::SamplerBindingType::Comparison,
        (false, true) => wgpu::SamplerBindingType::Filtering,
        (false, false) => wgpu::SamplerBindingType::NonFiltering,
    }
}
