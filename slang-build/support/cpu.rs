extern crate std;

/// Why a shader stopped on the CPU, such as an index out of bounds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// What went wrong.
    pub message: std::string::String,
    /// The shader's file.
    pub file: std::string::String,
    /// The line in that file; 0 if no line is to blame.
    pub line: u32,
}

impl core::fmt::Display for Fault {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match self.line {
            0 => formatter.write_str(&self.message),
            line => write!(formatter, "{}:{line}: {}", self.file, self.message),
        }
    }
}

impl core::error::Error for Fault {}

impl Fault {
    fn without_line(message: impl std::string::ToString) -> Self {
        Self { message: message.to_string(), file: std::string::String::new(), line: 0 }
    }
}

impl From<NoSuchCase> for Fault {
    fn from(invalid: NoSuchCase) -> Self {
        Self::without_line(invalid)
    }
}

/// An image in memory, whose texels have `CHANNELS` numbers of type `f32`, `i32` or `u32`.
#[derive(Clone, Debug, PartialEq)]
pub struct CpuImage<T, const CHANNELS: usize> {
    size: [u32; 3],
    layers: u32,
    levels: u32,
    texels: Vec<[T; CHANNELS]>,
}

impl<T, const CHANNELS: usize> CpuImage<T, CHANNELS> {
    /// A two-dimensional image with one level, from its rows.
    ///
    /// # Panics
    ///
    /// If the number of texels does not fit the size.
    pub fn new([width, height]: [u32; 2], texels: Vec<[T; CHANNELS]>) -> Self {
        Self::with_levels([width, height, 1], 1, 1, texels)
    }

    /// Any image. Texels go by `x`, `y`, `z`, layer and then level; a cube is six layers.
    ///
    /// # Panics
    ///
    /// If the number of texels does not fit the size, or there are none.
    pub fn with_levels(size: [u32; 3], layers: u32, levels: u32, texels: Vec<[T; CHANNELS]>) -> Self {
        assert!(!size.contains(&0) && layers > 0 && (1..=32).contains(&levels), "an image cannot be empty");
        let in_level = |level: u32| size.iter().map(|side| u128::from((side >> level).max(1))).product::<u128>();
        let count = (0..levels).map(in_level).sum::<u128>().saturating_mul(layers.into());
        assert!(texels.len() as u128 == count, "the image needs {} texels", count);
        Self { size, layers, levels, texels }
    }

    /// The texels, in the order given.
    pub fn texels(&self) -> &[[T; CHANNELS]] {
        &self.texels
    }
}

/// A buffer whose struct ends in an array without a length: a `Header`, and then any number of `Item`.
#[derive(Clone, Debug, PartialEq)]
pub struct CpuTailBuffer<Header, Item>(Vec<u8>, core::marker::PhantomData<(Header, Item)>);

impl<Header: Bytes + Copy, Item: Bytes + Copy> CpuTailBuffer<Header, Item> {
    /// Converts each value to its mirror.
    pub fn new(header: impl Into<Header>, items: impl IntoIterator<Item = impl Into<Item>>) -> Self {
        let items: Vec<Item> = items.into_iter().map(Into::into).collect();
        Self([as_bytes(&header.into()), as_bytes(&items[..])].concat(), core::marker::PhantomData)
    }

    /// The header.
    pub fn header(&self) -> Header {
        from_bytes(&self.0).next().unwrap_or_else(zeroed)
    }

    /// The items.
    pub fn items(&self) -> impl ExactSizeIterator<Item = Item> + '_ {
        from_bytes(&self.0[core::mem::size_of::<Header>()..])
    }

    #[doc(hidden)]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

/// What a coordinate outside the image reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CpuAddressMode {
    /// The image again.
    Repeat,
    /// The texel at the edge.
    #[default]
    Clamp,
    /// The image reflected.
    Mirror,
}

/// How a reference value must stand to a texel for a comparison to pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CpuCompare {
    /// `false`
    Never,
    /// `<`
    #[default]
    Less,
    /// `==`
    Equal,
    /// `<=`
    LessEqual,
    /// `>`
    Greater,
    /// `!=`
    NotEqual,
    /// `>=`
    GreaterEqual,
    /// `true`
    Always,
}

/// How a texture is sampled on the CPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CpuSampler {
    /// Blends neighbouring texels and levels, in place of taking the nearest.
    pub linear: bool,
    /// For all axes.
    pub address: CpuAddressMode,
    /// For a comparison sampler.
    pub compare: CpuCompare,
}

impl CpuSampler {
    fn words(self) -> [u32; 3] {
        [self.linear.into(), self.address as u32, self.compare as u32]
    }
}

/// One resource, as the C++ takes it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
#[doc(hidden)]
pub struct CpuBinding {
    place: [u32; 3],
    channels: u32,
    address: usize,
    size: usize,
    extent: [u32; 5],
    sampler: [u32; 3],
}

/// A fault, as the C++ reports it.
#[repr(C)]
#[doc(hidden)]
pub struct RawFault(*const core::ffi::c_char, *const core::ffi::c_char, u32);

/// The C++ of a compute entry point, which runs a range of workgroups.
#[doc(hidden)]
pub type Kernel = unsafe extern "C" fn(*const CpuBinding, usize, *const [u32; 3], u64, u64, *mut RawFault) -> bool;
/// The C++ of an exported function.
#[doc(hidden)]
pub type Function = unsafe extern "C" fn(*const CpuBinding, usize, *const *mut u8, *mut u8, *mut RawFault) -> bool;

/// The resources of one call, which stay borrowed for `'a`. A place is a set, a binding and an array element.
#[derive(Default)]
#[doc(hidden)]
pub struct CpuBindings<'a> {
    bindings: Vec<CpuBinding>,
    /// Aligned copies, each with the memory that it goes back to.
    copies: Vec<(Vec<u64>, Option<&'a mut [u8]>)>,
}

impl<'a> CpuBindings<'a> {
    fn add(&mut self, place: [u32; 3], address: *const u8, size: usize) -> &mut CpuBinding {
        self.bindings.push(CpuBinding { place, address: address as usize, size, ..CpuBinding::default() });
        let last = self.bindings.len() - 1;
        &mut self.bindings[last]
    }

    /// Binds a copy of `value`.
    pub fn copy<T: Bytes + ?Sized>(&mut self, place: [u32; 3], value: &T) -> &mut CpuBinding {
        let bytes = as_bytes(value);
        let mut words = std::vec![0_u64; bytes.len().div_ceil(8)];
        let address = words.as_mut_ptr().cast::<u8>();
        unsafe { address.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        self.copies.push((words, None));
        self.add(place, address, bytes.len())
    }

    /// Gives a specialization constant its value.
    pub fn constant<T: Bytes>(&mut self, id: u32, value: &T) {
        self.copy([u32::MAX - 1, id, 0], value);
    }

    /// Binds memory that the shader only reads.
    pub fn read<T: Bytes>(&mut self, place: [u32; 3], values: &'a [T]) -> &mut CpuBinding {
        match values.as_ptr() as usize % 8 {
            0 => self.add(place, values.as_ptr().cast(), core::mem::size_of_val(values)),
            _ => self.copy(place, values),
        }
    }

    /// Binds memory that the shader may write.
    pub fn write<T: Bytes>(&mut self, place: [u32; 3], values: &'a mut [T]) -> &mut CpuBinding {
        let (size, address) = (core::mem::size_of_val(values), values.as_mut_ptr().cast::<u8>());
        if address as usize % 8 == 0 {
            return self.add(place, address, size);
        }
        let bytes = unsafe { core::slice::from_raw_parts_mut(address, size) };
        self.copy(place, bytes);
        let last = (self.copies.len() - 1, self.bindings.len() - 1);
        self.copies[last.0].1 = Some(bytes);
        &mut self.bindings[last.1]
    }

    /// Binds a texture, and the sampler if it is a combined one.
    pub fn texture<T: Bytes, const N: usize>(&mut self, place: [u32; 3], image: &'a CpuImage<T, N>, with: CpuSampler) {
        let extent = [image.size[0], image.size[1], image.size[2], image.layers, image.levels];
        let binding = self.read(place, &image.texels);
        (binding.channels, binding.extent) = (N as u32, extent);
        binding.sampler = with.words();
    }

    /// Binds an image that the shader may write.
    pub fn image<T: Bytes, const N: usize>(&mut self, place: [u32; 3], image: &'a mut CpuImage<T, N>) {
        let extent = [image.size[0], image.size[1], image.size[2], image.layers, image.levels];
        let binding = self.write(place, &mut image.texels);
        (binding.channels, binding.extent) = (N as u32, extent);
    }

    /// Binds a sampler.
    pub fn sampler(&mut self, place: [u32; 3], with: CpuSampler) {
        self.add(place, core::ptr::null(), 0).sampler = with.words();
    }

    /// Runs the workgroups on all cores.
    ///
    /// # Safety
    ///
    /// All that the kernel writes is bound as writable.
    pub unsafe fn dispatch(self, kernel: Kernel, stack: u64, groups: [u32; 3]) -> Result<(), Fault> {
        let total = groups.iter().fold(1_u64, |total, &count| total.saturating_mul(count.into()));
        let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u64).min(total).max(1);
        let (bindings, share) = (&self.bindings, total.div_ceil(threads));
        let run = move |thread: u64| {
            let (first, end) = (total.min(thread * share), total.min((thread + 1).saturating_mul(share)));
            checked(|fault| unsafe { kernel(bindings.as_ptr(), bindings.len(), &groups, first, end, fault) })
        };
        on_threads(threads, stack, run)
    }

    /// Calls an exported function.
    ///
    /// # Safety
    ///
    /// As `dispatch`, and the arguments and result point to mirrors of the right types.
    pub unsafe fn call(self, function: Function, stack: u64, arguments: &[*mut u8], result: *mut u8) -> Result<(), Fault> {
        // Atomics only so that the addresses may go to another thread, which this one waits for.
        use core::sync::atomic::{AtomicPtr, Ordering::Relaxed};
        let (arguments, result) = (AtomicPtr::new(arguments.as_ptr().cast_mut()), AtomicPtr::new(result));
        let bindings = &self.bindings;
        on_threads(1, stack, |_| {
            let (arguments, result) = (arguments.load(Relaxed), result.load(Relaxed));
            checked(|fault| unsafe { function(bindings.as_ptr(), bindings.len(), arguments, result, fault) })
        })
    }
}

impl Drop for CpuBindings<'_> {
    fn drop(&mut self) {
        for (words, original) in &mut self.copies {
            if let Some(original) = original {
                original.copy_from_slice(&as_bytes(&words[..])[..original.len()]);
            }
        }
    }
}

/// Calls `run` with each number below `threads`, at once, where there are `stack` bytes of stack.
fn on_threads(threads: u64, stack: u64, run: impl Fn(u64) -> Result<(), Fault> + Sync) -> Result<(), Fault> {
    /// What any caller is taken to have left.
    const SPARE_STACK: u64 = 64 << 10;
    /// Rust's usual size, which also holds the shader's thread-local data.
    const BASE_STACK: u64 = 2 << 20;
    let runs_here = stack <= SPARE_STACK;
    let size = usize::try_from(stack.saturating_add(BASE_STACK)).unwrap_or(usize::MAX / 2);
    let no_thread = |cause| Fault::without_line(std::format!("no thread with {size} bytes of stack: {cause}"));
    let run = &run;
    std::thread::scope(|scope| {
        let start = |thread| std::thread::Builder::new().stack_size(size).spawn_scoped(scope, move || run(thread));
        let others: Vec<_> = (u64::from(runs_here)..threads).map(start).collect();
        let mut outcome = if runs_here { run(0) } else { Ok(()) };
        for other in others {
            let joined = other.map_err(no_thread)?.join();
            outcome = outcome.and(joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        outcome
    })
}

fn checked(call: impl FnOnce(*mut RawFault) -> bool) -> Result<(), Fault> {
    let mut fault = RawFault(c"".as_ptr(), c"".as_ptr(), 0);
    if call(&mut fault) {
        return Ok(());
    }
    let text = |text: *const core::ffi::c_char| match text.is_null() {
        true => std::string::String::new(),
        false => unsafe { core::ffi::CStr::from_ptr(text) }.to_string_lossy().into_owned(),
    };
    Err(Fault { message: text(fault.0), file: text(fault.1), line: fault.2 })
}
