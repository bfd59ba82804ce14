const BUFFER_INDICES: usize = 31;

/// The most that an encoder will copy.
const MAX_INLINE_BYTES: usize = 4096;

/// One stage of an encoder.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Stage<'a> {
    Compute(&'a ComputeEncoder),
    Vertex(&'a RenderEncoder),
    Fragment(&'a RenderEncoder),
    Object(&'a RenderEncoder),
    Mesh(&'a RenderEncoder),
}

/// Calls the one of five methods that is for this stage.
macro_rules! for_stage {
    ($stage:expr, $compute:ident $vertex:ident $fragment:ident $object:ident $mesh:ident, $($argument:expr),*) => {
        match $stage {
            Stage::Compute(encoder) => unsafe { encoder.$compute($($argument),*) },
            Stage::Vertex(encoder) => unsafe { encoder.$vertex($($argument),*) },
            Stage::Fragment(encoder) => unsafe { encoder.$fragment($($argument),*) },
            Stage::Object(encoder) => unsafe { encoder.$object($($argument),*) },
            Stage::Mesh(encoder) => unsafe { encoder.$mesh($($argument),*) },
        }
    };
}

impl Stage<'_> {
    fn use_resource(self, resource: &Resource, usage: mtl::MTLResourceUsage) {
        let (encoder, stages) = match self {
            Self::Compute(encoder) => return encoder.useResource_usage(resource, usage),
            Self::Vertex(encoder) => (encoder, mtl::MTLRenderStages::Vertex),
            Self::Fragment(encoder) => (encoder, mtl::MTLRenderStages::Fragment),
            Self::Object(encoder) => (encoder, mtl::MTLRenderStages::Object),
            Self::Mesh(encoder) => (encoder, mtl::MTLRenderStages::Mesh),
        };
        encoder.useResource_usage_stages(resource, usage, stages);
    }

    fn set_buffer(self, buffer: &Buffer, offset: usize, index: usize) {
        for_stage!(self, setBuffer_offset_atIndex setVertexBuffer_offset_atIndex setFragmentBuffer_offset_atIndex
            setObjectBuffer_offset_atIndex setMeshBuffer_offset_atIndex, Some(buffer), offset, index);
    }

    fn set_bytes(self, bytes: &[u8], index: usize) {
        if bytes.len() > MAX_INLINE_BYTES {
            let device = match self {
                Self::Compute(encoder) => encoder.device(),
                Self::Vertex(it) | Self::Fragment(it) | Self::Object(it) | Self::Mesh(it) => it.device(),
            };
            return self.set_buffer(&buffer_with(&device, bytes), 0, index);
        }
        for_stage!(self, setBytes_length_atIndex setVertexBytes_length_atIndex setFragmentBytes_length_atIndex
            setObjectBytes_length_atIndex setMeshBytes_length_atIndex, NonNull::from(bytes).cast(), bytes.len(), index);
    }
}

/// Binds the arguments of one stage, and notes the lengths of its buffers.
#[doc(hidden)]
pub struct Binder<'a> {
    stage: Stage<'a>,
    bytes_at_index: [u64; BUFFER_INDICES],
    bytes_at_address: Vec<[u64; 2]>,
}

impl<'a> Binder<'a> {
    pub fn new(stage: Stage<'a>) -> Self {
        Self { stage, bytes_at_index: [0; BUFFER_INDICES], bytes_at_address: Vec::new() }
    }

    pub fn bind_lengths(mut self, index: usize) {
        let pairs = &mut self.bytes_at_address;
        pairs.sort_unstable();
        pairs.dedup();
        let is_clear = pairs.windows(2).all(|two| two[0][0] != two[1][0]);
        assert!(is_clear, "two slices in argument buffers start at one address, so a shader cannot tell their lengths");
        let table = [&self.bytes_at_index[..], &[pairs.len() as u64], pairs.as_flattened()].concat();
        self.stage.set_bytes(as_bytes(&table[..]), index);
    }
}

/// What can be bound at an index of its table.
#[doc(hidden)]
pub trait Argument {
    fn bind(&self, binder: &mut Binder, index: usize);
}

impl<T: Argument, const N: usize> Argument for [T; N] {
    fn bind(&self, binder: &mut Binder, index: usize) {
        self.iter().zip(index..).for_each(|(element, index)| element.bind(binder, index));
    }
}

impl<T> Argument for Slice<'_, T> {
    fn bind(&self, binder: &mut Binder, index: usize) {
        binder.bytes_at_index[index] = self.bytes as u64;
        binder.stage.set_buffer(self.buffer, self.offset, index);
    }
}

impl<T: Bytes> Argument for Uniform<'_, T> {
    fn bind(&self, binder: &mut Binder, index: usize) {
        match self {
            Self::Value(value) => binder.stage.set_bytes(as_bytes(*value), index),
            Self::Buffer(slice) => slice.slice(0..1).bind(binder, index),
        }
    }
}

impl<T: ?Sized> Argument for &Arguments<T> {
    fn bind(&self, binder: &mut Binder, index: usize) {
        self.held.make_resident(binder.stage);
        binder.bytes_at_address.extend_from_slice(&self.held.lengths);
        Slice::<u8>::new(&self.buffer).bind(binder, index);
    }
}

impl Argument for &Texture {
    fn bind(&self, binder: &mut Binder, index: usize) {
        for_stage!(binder.stage, setTexture_atIndex setVertexTexture_atIndex setFragmentTexture_atIndex
            setObjectTexture_atIndex setMeshTexture_atIndex, Some(*self), index);
    }
}

impl Argument for &Sampler {
    fn bind(&self, binder: &mut Binder, index: usize) {
        for_stage!(binder.stage, setSamplerState_atIndex setVertexSamplerState_atIndex setFragmentSamplerState_atIndex
            setObjectSamplerState_atIndex setMeshSamplerState_atIndex, Some(*self), index);
    }
}

impl Argument for &AccelerationStructure {
    fn bind(&self, binder: &mut Binder, index: usize) {
        let it = Some(*self);
        match binder.stage {
            Stage::Compute(encoder) => unsafe { encoder.setAccelerationStructure_atBufferIndex(it, index) },
            Stage::Vertex(encoder) => unsafe { encoder.setVertexAccelerationStructure_atBufferIndex(it, index) },
            Stage::Fragment(encoder) => unsafe { encoder.setFragmentAccelerationStructure_atBufferIndex(it, index) },
            Stage::Object(_) | Stage::Mesh(_) => {
                panic!("Metal binds this to a mesh stage only within an argument buffer")
            }
        }
    }
}
