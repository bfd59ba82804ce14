fn bytes_in<T>(count: u32) -> u64 {
    u64::from(count) * core::mem::size_of::<T>() as u64
}

/// wgpu copies and binds whole words.
const WORD: u64 = wgpu::COPY_BUFFER_ALIGNMENT;

/// WGSL may round a struct up to this, beyond the end of one that has the scalar layout.
fn uniform_bytes<T>() -> u64 {
    bytes_in::<T>(1).next_multiple_of(16)
}

/// Some bytes of a buffer.
#[derive(Clone, Debug)]
struct BufferPart {
    buffer: wgpu::Buffer,
    offset: u64,
    size: u64,
    /// The bytes from its end to the next whole word belong to nothing else.
    is_padded: bool,
}

impl BufferPart {
    fn new(buffer: wgpu::Buffer, offset: u64, size: u64) -> Self {
        let is_padded = (offset + size).next_multiple_of(WORD) >= buffer.size();
        Self { buffer, offset, size, is_padded }
    }

    fn within(&self, start: u64, size: u64) -> Self {
        let is_padded = self.is_padded && start + size == self.size;
        Self { buffer: self.buffer.clone(), offset: self.offset + start, size, is_padded }
    }

    /// As a bind group takes it.
    fn binding(&self) -> wgpu::BufferBinding<'_> {
        let size = wgpu::BufferSize::new(self.size.next_multiple_of(WORD));
        wgpu::BufferBinding { buffer: &self.buffer, offset: self.offset, size }
    }

    #[track_caller]
    fn write(&self, queue: &wgpu::Queue, bytes: &[u8]) {
        let padded = bytes.len().next_multiple_of(WORD as usize);
        let is_in_words = self.offset % WORD == 0 && (padded == bytes.len() || self.is_padded);
        assert!(is_in_words, "wgpu writes only whole words of four bytes");
        if padded == bytes.len() {
            return queue.write_buffer(&self.buffer, self.offset, bytes);
        }
        let mut words = bytes.to_vec();
        words.resize(padded, 0);
        queue.write_buffer(&self.buffer, self.offset, &words);
    }

    /// Submits a copy to a buffer that can be mapped. Gives that buffer, and where in it the bytes are.
    fn stage(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> (wgpu::Buffer, core::ops::Range<usize>) {
        let before = self.offset % WORD;
        let size = (before + self.size).next_multiple_of(WORD);
        let staging = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size.max(WORD),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        encoder.copy_buffer_to_buffer(&self.buffer, self.offset - before, &staging, 0, size);
        queue.submit([encoder.finish()]);
        (staging, before as usize..(before + self.size) as usize)
    }
}

type ReadResult<Plain> = Result<Vec<Plain>, wgpu::BufferAsyncError>;

fn read_mapped<T: Bytes + Copy, Plain: From<T>>(staging: &wgpu::Buffer, range: core::ops::Range<usize>) -> ReadResult<Plain> {
    Ok(from_bytes::<T>(&mapped_bytes(staging)?[range]).map(Plain::from).collect())
}

/// How a buffer is created, where the constructors of the typed buffers will not do.
#[derive(Clone, Copy, Debug, Default)]
pub struct BufferOptions<'a> {
    /// By default the name of the Rust type.
    pub label: Option<&'a str>,
    /// By default all that the type of buffer is for. It can always be copied from and to.
    pub usage: Option<wgpu::BufferUsages>,
}

impl<'a> BufferOptions<'a> {
    /// The defaults, with a label.
    pub const fn labelled(label: &'a str) -> Self {
        Self { label: Some(label), usage: None }
    }

    /// The buffer starts with `contents`, and has zeros after them.
    fn create<T>(self, device: &wgpu::Device, usage: wgpu::BufferUsages, contents: &[u8], size: u64) -> wgpu::Buffer {
        let label = self.label.or(Some(core::any::type_name::<T>()));
        let usage = self.usage.unwrap_or(usage) | wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST;
        let size = size.max(1).next_multiple_of(WORD);
        if contents.is_empty() {
            return device.create_buffer(&wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: false });
        }
        let mut contents = alloc::borrow::Cow::Borrowed(contents);
        if (contents.len() as u64) < size {
            contents.to_mut().resize(size as usize, 0);
        }
        let descriptor = wgpu::util::BufferInitDescriptor { label, contents: &contents, usage };
        wgpu::util::DeviceExt::create_buffer_init(device, &descriptor)
    }

    /// WebGL has no storage buffers, and lets no buffer hold both vertices and indices.
    fn array_usage(device: &wgpu::Device) -> wgpu::BufferUsages {
        use wgpu::BufferUsages as Use;
        match device.limits().max_storage_buffers_per_shader_stage == 0 && may_be_webgl(device) {
            true => Use::VERTEX,
            false => Use::STORAGE | Use::VERTEX | Use::INDEX | Use::INDIRECT,
        }
    }

    /// As [`UniformBuffer::new`].
    pub fn uniform<T: Bytes>(self, device: &wgpu::Device, value: impl Into<T>) -> UniformBuffer<T> {
        let buffer = self.create::<T>(device, wgpu::BufferUsages::UNIFORM, as_bytes(&value.into()), uniform_bytes::<T>());
        UniformBuffer::from_raw(buffer)
    }

    /// As [`ArrayBuffer::new`].
    pub fn array<T: Bytes + Copy>(self, device: &wgpu::Device, values: impl IntoIterator<Item = impl Into<T>>) -> ArrayBuffer<T> {
        self.array_from_slice(device, &values.into_iter().map(Into::into).collect::<Vec<T>>())
    }

    /// As [`ArrayBuffer::from_slice`].
    pub fn array_from_slice<T: Bytes + Copy>(self, device: &wgpu::Device, values: &[T]) -> ArrayBuffer<T> {
        let len = values.len() as u32;
        ArrayBuffer::from_raw(self.create::<T>(device, Self::array_usage(device), as_bytes(values), bytes_in::<T>(len)), len)
    }

    /// As [`ArrayBuffer::zeroed`].
    pub fn zeroed<T: Bytes + Copy>(self, device: &wgpu::Device, len: u32) -> ArrayBuffer<T> {
        ArrayBuffer::from_raw(self.create::<T>(device, Self::array_usage(device), &[], bytes_in::<T>(len)), len)
    }
}

/// One wgpu buffer that is handed out in parts, each aligned for any use.
///
/// wgpu tracks whole buffers, so a draw or dispatch that writes one part can use the others only as writable storage.
#[derive(Debug)]
pub struct BufferArena {
    buffer: wgpu::Buffer,
    alignment: u64,
    used: u64,
}

impl BufferArena {
    /// Creates a buffer of `size` bytes, for uniforms, storage, vertices, indices and indirect arguments.
    pub fn new(device: &wgpu::Device, size: u64, options: BufferOptions<'_>) -> Self {
        let usage = BufferOptions::array_usage(device) | wgpu::BufferUsages::UNIFORM;
        let limits = device.limits();
        let alignment = limits.min_uniform_buffer_offset_alignment.max(limits.min_storage_buffer_offset_alignment);
        Self { buffer: options.create::<Self>(device, usage, &[], size), alignment: WORD.max(alignment.into()), used: 0 }
    }

    fn take(&mut self, size: u64) -> Option<BufferPart> {
        let offset = self.used.next_multiple_of(self.alignment);
        self.used = offset.checked_add(size).filter(|&end| end <= self.buffer.size())?;
        Some(BufferPart { buffer: self.buffer.clone(), offset, size, is_padded: true })
    }

    /// A part that holds `value` as of the next submission. `None` if there is no room.
    pub fn uniform<T: Bytes>(&mut self, queue: &wgpu::Queue, value: impl Into<T>) -> Option<UniformBuffer<T>> {
        let part = UniformBuffer(self.take(uniform_bytes::<T>())?, core::marker::PhantomData);
        part.write(queue, value);
        Some(part)
    }

    /// A part that holds `values` as of the next submission. `None` if there is no room.
    pub fn array<T: Bytes + Copy>(&mut self, queue: &wgpu::Queue, values: impl IntoIterator<Item = impl Into<T>>) -> Option<ArrayBuffer<T>> {
        let values: Vec<T> = values.into_iter().map(Into::into).collect();
        let part = self.zeroed(values.len() as u32)?;
        part.write(queue, 0, &values);
        Some(part)
    }

    /// A part of `len` elements whose bytes are zero. `None` if there is no room.
    pub fn zeroed<T: Bytes + Copy>(&mut self, len: u32) -> Option<ArrayBuffer<T>> {
        Some(ArrayBuffer(self.take(bytes_in::<T>(len))?, core::marker::PhantomData))
    }

    /// The untyped buffer.
    pub fn raw(&self) -> &wgpu::Buffer {
        &self.buffer
    }
}
