/// A buffer that both the CPU and the GPU can reach, and that starts with these values.
///
/// # Panics
///
/// If there are none, or Metal has no memory for them.
pub fn buffer_with<T: Bytes + ?Sized>(device: &Device, values: &T) -> Retained<Buffer> {
    let (bytes, options) = (as_bytes(values), mtl::MTLResourceOptions::StorageModeShared);
    let buffer = unsafe { device.newBufferWithBytes_length_options(NonNull::from(bytes).cast(), bytes.len(), options) };
    buffer.expect("Metal could not make a buffer")
}

/// Some elements of a buffer.
pub struct Slice<'a, T> {
    buffer: &'a Buffer,
    offset: usize,
    bytes: usize,
    element: PhantomData<fn() -> T>,
}

impl<'a, T> Slice<'a, T> {
    /// All of a buffer.
    pub fn new(buffer: &'a Buffer) -> Self {
        Self { buffer, offset: 0, bytes: buffer.length(), element: PhantomData }
    }

    /// Some of these elements.
    ///
    /// # Panics
    ///
    /// If there are not so many.
    #[must_use]
    pub fn slice(self, range: core::ops::Range<usize>) -> Self {
        let size = size_of::<T>();
        assert!(range.start <= range.end && range.end <= self.bytes / size, "{:?} is not within the buffer", range);
        Self { offset: self.offset + range.start * size, bytes: range.len() * size, ..self }
    }

    fn address(self) -> u64 {
        self.buffer.gpuAddress() + self.offset as u64
    }
}

impl<T> Copy for Slice<'_, T> {}

impl<T> Clone for Slice<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

/// The contents of a constant buffer.
#[derive(Clone, Copy)]
pub enum Uniform<'a, T> {
    /// The encoder takes a copy.
    Value(&'a T),
    /// The first element.
    Buffer(Slice<'a, T>),
}

/// The resources that a shader reaches by an address or an id, which Metal must be told of.
///
/// Each method keeps one alive, and gives what a struct holds in its place.
#[derive(Clone, Default)]
pub struct Held {
    resources: Vec<(Retained<Resource>, mtl::MTLResourceUsage)>,
    samplers: Vec<Retained<Sampler>>,
    /// The address and the bytes of each slice.
    lengths: Vec<[u64; 2]>,
}

impl Held {
    /// For a buffer that the shader may write, or for a pointer.
    pub fn buffer<T>(&mut self, slice: Slice<T>) -> DeviceAddress<T> {
        self.hold_slice(slice, true)
    }

    /// For a buffer that the shader only reads, so that passes need not wait for each other.
    pub fn read_only_buffer<T>(&mut self, slice: Slice<T>) -> DeviceAddress<T> {
        self.hold_slice(slice, false)
    }

    /// It counts as written if its usage allows that.
    pub fn texture(&mut self, texture: &Texture) -> ResourceId {
        self.hold(ProtocolObject::from_ref(texture), texture.usage().contains(mtl::MTLTextureUsage::ShaderWrite));
        ResourceId(texture.gpuResourceID().to_raw())
    }

    /// Its descriptor must have had `supportArgumentBuffers`.
    pub fn sampler(&mut self, sampler: &Sampler) -> ResourceId {
        self.samplers.push(sampler.retain());
        ResourceId(sampler.gpuResourceID().to_raw())
    }

    /// The structures that its instances name must be held too.
    pub fn acceleration_structure(&mut self, structure: &AccelerationStructure) -> ResourceId {
        self.hold(ProtocolObject::from_ref(structure), false);
        ResourceId(structure.gpuResourceID().to_raw())
    }

    /// For a parameter block within another.
    pub fn arguments<T>(&mut self, inner: &Arguments<T>) -> DeviceAddress<T> {
        self.resources.extend_from_slice(&inner.held.resources);
        self.samplers.extend_from_slice(&inner.held.samplers);
        self.lengths.extend_from_slice(&inner.held.lengths);
        self.read_only_buffer(Slice::new(&inner.buffer))
    }

    /// For pointers and handles in plain buffers. Binding [`Arguments`] does this for what they hold.
    pub fn make_resident(&self, stage: Stage) {
        self.resources.iter().for_each(|(resource, usage)| stage.use_resource(resource, *usage));
    }

    fn hold_slice<T>(&mut self, slice: Slice<T>, is_written: bool) -> DeviceAddress<T> {
        self.hold(ProtocolObject::from_ref(slice.buffer), is_written);
        self.lengths.push([slice.address(), slice.bytes as u64]);
        DeviceAddress::new(slice.address())
    }

    fn hold(&mut self, resource: &Resource, is_written: bool) {
        let write = if is_written { mtl::MTLResourceUsage::Write } else { mtl::MTLResourceUsage::empty() };
        self.resources.push((resource.retain(), mtl::MTLResourceUsage::Read | write));
    }
}

/// An argument buffer, with all that it holds.
pub struct Arguments<T: ?Sized> {
    buffer: Retained<Buffer>,
    held: Held,
    contents: PhantomData<fn(&T)>,
}

impl<T: Bytes> Arguments<T> {
    /// That of a parameter block.
    pub fn new(device: &Device, fill: impl FnOnce(&mut Held) -> T) -> Self {
        let mut held = Held::default();
        Self { buffer: buffer_with(device, &fill(&mut held)), held, contents: PhantomData }
    }
}

impl Arguments<[u64]> {
    /// That of an unbounded array. An element is an id or an address; a combined texture is a pair of ids.
    pub fn array<T: Bytes>(device: &Device, fill: impl FnOnce(&mut Held) -> Vec<T>) -> Self {
        let mut held = Held::default();
        Self { buffer: buffer_with(device, &fill(&mut held)[..]), held, contents: PhantomData }
    }
}
