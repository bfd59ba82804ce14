/// The entries of a bind group's layout, in a form that is short and constant.
#[doc(hidden)]
pub mod layout_entry {
    use wgpu::{BindGroupLayoutEntry as Entry, BindingType, BufferBindingType, ShaderStages};

    pub const fn of(binding: u32, visibility: ShaderStages, ty: BindingType) -> Entry {
        Entry { binding, visibility, ty, count: None }
    }

    /// With a `size` of 0, wgpu checks the size at each draw.
    pub const fn uniform(binding: u32, visibility: ShaderStages, size: u64) -> Entry {
        let (ty, min_binding_size) = (BufferBindingType::Uniform, wgpu::BufferSize::new(size));
        Entry { binding, visibility, ty: BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size }, count: None }
    }

    pub const fn storage(binding: u32, visibility: ShaderStages, read_only: bool) -> Entry {
        let ty = BufferBindingType::Storage { read_only };
        of(binding, visibility, BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None })
    }

    pub const fn texture(
        binding: u32,
        visibility: ShaderStages,
        sample_type: wgpu::TextureSampleType,
        view_dimension: wgpu::TextureViewDimension,
    ) -> Entry {
        Entry { binding, visibility, ty: BindingType::Texture { sample_type, view_dimension, multisampled: false }, count: None }
    }

    pub const fn sampler(binding: u32, visibility: ShaderStages, ty: wgpu::SamplerBindingType) -> Entry {
        Entry { binding, visibility, ty: BindingType::Sampler(ty), count: None }
    }

    pub const fn dynamic(mut buffer: Entry) -> Entry {
        if let BindingType::Buffer { has_dynamic_offset, .. } = &mut buffer.ty {
            *has_dynamic_offset = true;
        }
        buffer
    }

    pub const fn multisampled(mut texture: Entry) -> Entry {
        if let BindingType::Texture { multisampled, .. } = &mut texture.ty {
            *multisampled = true;
        }
        texture
    }

    pub const fn array(count: u32, element: Entry) -> Entry {
        Entry { count: core::num::NonZeroU32::new(count), ..element }
    }
}

/// The resources of one binding. They are all of one kind.
#[doc(hidden)]
#[derive(Default)]
pub struct BoundResources<'a> {
    buffers: Vec<wgpu::BufferBinding<'a>>,
    /// Buffers that are not bound just as they were given.
    parts: Vec<BufferPart>,
    /// The fewest bytes of a [`TailBuffer`] that wgpu binds.
    least: u64,
    views: Vec<&'a wgpu::TextureView>,
    samplers: Vec<&'a wgpu::Sampler>,
    structures: Vec<&'a wgpu::Tlas>,
}

/// A field of a bind group's resources.
#[doc(hidden)]
pub trait GroupField {
    fn add_to<'a>(&'a self, bound: &mut BoundResources<'a>, device: &wgpu::Device);
}

macro_rules! group_fields {
    (|$field:ident, $bound:ident, $device:ident| $([$($generics:tt)*] $ty:ty => $add:expr;)*) => {$(
        impl<$($generics)*> GroupField for $ty {
            fn add_to<'a>(&'a $field, $bound: &mut BoundResources<'a>, $device: &wgpu::Device) {
                $add;
            }
        }
    )*};
}
group_fields! { |self, bound, device|
    [T: Bytes] UniformBuffer<T> => bound.buffers.push(self.binding());
    [T: Bytes] DynamicBuffer<T> => bound.buffers.push(self.binding());
    [] wgpu::BufferBinding<'_> => bound.buffers.push(self.clone());
    [T: Bytes + Copy] ArrayBuffer<T> => bound.parts.push(self.bound(device));
    [H: Bytes + Copy, T: Bytes + Copy] TailBuffer<H, T> => bound.parts.push(self.bound(bound.least));
    [] wgpu::TextureView => bound.views.push(self);
    [] wgpu::Sampler => bound.samplers.push(self);
    [] wgpu::Tlas => bound.structures.push(self);
    [T: GroupField + ?Sized] &T => T::add_to(self, bound, device);
    [T: GroupField] [T] => for element in self { element.add_to(bound, device) };
    [T: GroupField, const N: usize] [T; N] => <[T]>::add_to(self, bound, device);
    [T: GroupField] WithLeastBytes<T> => { bound.least = self.1; self.0.add_to(bound, device) };
}

/// Some [`TailBuffer`]s, and the size of their struct with one item.
#[doc(hidden)]
pub struct WithLeastBytes<T>(pub T, pub u64);

/// A bind group that lacks only its resources.
#[doc(hidden)]
pub struct NewGroup<'a> {
    device: &'a wgpu::Device,
    label: &'a str,
    layout: wgpu::BindGroupLayout,
    entries: &'a [wgpu::BindGroupLayoutEntry],
}

impl NewGroup<'_> {
    /// There is a field for each entry of the layout.
    pub fn with(self, fields: &[&dyn GroupField]) -> wgpu::BindGroup {
        use wgpu::{BindingResource as Resource, BindingType};
        let mut all = Vec::new();
        for field in fields {
            field.add_to(all.push_mut(BoundResources::default()), self.device);
        }
        let mut buffers = Vec::new();
        for bound in &all {
            let own = buffers.push_mut(bound.buffers.clone());
            for part in &bound.parts {
                own.push(part.binding());
            }
        }
        let mut entries = Vec::new();
        for index in 0..all.len() {
            let (entry, bound, buffers) = (&self.entries[index], &all[index], &buffers[index]);
            let resource = match (entry.ty, entry.count) {
                (BindingType::Buffer { .. }, None) => Resource::Buffer(buffers[0].clone()),
                (BindingType::Buffer { .. }, Some(_)) => Resource::BufferArray(buffers),
                (BindingType::Sampler(_), None) => Resource::Sampler(bound.samplers[0]),
                (BindingType::Sampler(_), Some(_)) => Resource::SamplerArray(&bound.samplers),
                (BindingType::AccelerationStructure { .. }, None) => Resource::AccelerationStructure(bound.structures[0]),
                (BindingType::AccelerationStructure { .. }, Some(_)) => structure_array(&bound.structures),
                (_, None) => Resource::TextureView(bound.views[0]),
                (_, Some(_)) => Resource::TextureViewArray(&bound.views),
            };
            entries.push(wgpu::BindGroupEntry { binding: entry.binding, resource });
        }
        create_bind_group(self.device, self.label, &self.layout, &entries)
    }
}

/// A generated struct from which a bind group is made.
pub trait GroupResources {
    /// The same struct, with any lifetime.
    type Borrowing<'a>: GroupResources;
    #[doc(hidden)]
    const LABEL: &str;
    #[doc(hidden)]
    const ENTRIES: &[wgpu::BindGroupLayoutEntry];
    #[doc(hidden)]
    fn fill(&self, group: NewGroup<'_>) -> wgpu::BindGroup;
}

/// A bind group that was made from these `Resources`. Every pipeline with those parameters can use it.
pub struct TypedGroup<Resources> {
    raw: wgpu::BindGroup,
    /// For the indices that a pipeline skips, where wgpu wants a group there.
    #[doc(hidden)]
    pub empty: Option<wgpu::BindGroup>,
    resources: core::marker::PhantomData<fn() -> Resources>,
}

impl<Resources: GroupResources> TypedGroup<Resources> {
    /// Each is visible to the stages that use it, in any of those pipelines.
    pub const LAYOUT_ENTRIES: &'static [wgpu::BindGroupLayoutEntry] = Resources::ENTRIES;

    /// Creates the layout. wgpu treats equal layouts as one.
    pub fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
        create_bind_group_layout(device, Resources::LABEL, Resources::ENTRIES)
    }

    /// Creates the bind group.
    pub fn new(device: &wgpu::Device, resources: Resources::Borrowing<'_>) -> Self {
        Self::labelled(device, Resources::LABEL, resources)
    }

    /// As `new`, with a label of your own.
    pub fn labelled(device: &wgpu::Device, label: &str, resources: Resources::Borrowing<'_>) -> Self {
        let raw = resources.fill(NewGroup { device, label, layout: Self::layout(device), entries: Resources::ENTRIES });
        Self { empty: if BINDS_GAPS { Some(empty_group(device)) } else { None }, ..Self::from_raw(raw) }
    }

    /// Says that `group` has this layout.
    pub fn from_raw(group: wgpu::BindGroup) -> Self {
        Self { raw: group, empty: None, resources: core::marker::PhantomData }
    }

    /// The untyped bind group.
    pub fn raw(&self) -> &wgpu::BindGroup {
        &self.raw
    }
}

impl<Resources> Clone for TypedGroup<Resources> {
    fn clone(&self) -> Self {
        Self { raw: self.raw.clone(), empty: self.empty.clone(), resources: self.resources }
    }
}

impl<Resources: GroupResources> core::fmt::Debug for TypedGroup<Resources> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_tuple(Resources::LABEL).field(&self.raw).finish()
    }
}

/// Every bind group of some stages that use no parameter block.
#[derive(Debug)]
pub struct GlobalsAloneGroups<'a, Group> {
    /// Group 0.
    pub globals: &'a Group,
}

impl<Resources> GlobalsAloneGroups<'_, TypedGroup<Resources>> {
    /// Binds the group at its index.
    pub fn set(&self, pass: &mut impl Pass) {
        pass.bind(0, &self.globals.raw, &[]);
    }
}

impl<Group> Copy for GlobalsAloneGroups<'_, Group> {}

impl<Group> Clone for GlobalsAloneGroups<'_, Group> {
    fn clone(&self) -> Self {
        *self
    }
}
