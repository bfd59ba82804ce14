/// A render pass, compute pass or render bundle.
pub trait Pass {
    #[doc(hidden)]
    fn bind(&mut self, index: u32, group: &wgpu::BindGroup, offsets: &[u32]);
    #[doc(hidden)]
    fn push(&mut self, offset: u32, bytes: &[u8]);
}

macro_rules! passes {
    ($($pass:ident $stages:tt)*) => {$(
        impl Pass for wgpu::$pass<'_> {
            fn bind(&mut self, index: u32, group: &wgpu::BindGroup, offsets: &[u32]) {
                self.set_bind_group(index, group, offsets);
            }

            fn push(&mut self, offset: u32, bytes: &[u8]) {
                set_immediates!(self, $stages, offset, bytes);
            }
        }
    )*};
}
passes!(RenderPass [VERTEX_FRAGMENT] ComputePass [] RenderBundleEncoder [VERTEX_FRAGMENT]);

/// A render pass, or a render bundle, which borrows its buffers for `'a`.
pub trait DrawPass<'a> {
    #[doc(hidden)]
    fn bind_vertices(&mut self, slot: u32, vertices: wgpu::BufferSlice<'a>);
    #[doc(hidden)]
    fn bind_indices(&mut self, indices: wgpu::BufferSlice<'a>, format: wgpu::IndexFormat);
    #[doc(hidden)]
    fn draw_each(&mut self, arguments: &'a wgpu::Buffer, offset: u64, count: u32, is_indexed: bool);
}

impl<'a> DrawPass<'a> for wgpu::RenderPass<'_> {
    fn bind_vertices(&mut self, slot: u32, vertices: wgpu::BufferSlice<'a>) {
        self.set_vertex_buffer(slot, vertices);
    }

    fn bind_indices(&mut self, indices: wgpu::BufferSlice<'a>, format: wgpu::IndexFormat) {
        self.set_index_buffer(indices, format);
    }

    fn draw_each(&mut self, arguments: &'a wgpu::Buffer, offset: u64, count: u32, is_indexed: bool) {
        match is_indexed {
            true => self.multi_draw_indexed_indirect(arguments, offset, count),
            false => self.multi_draw_indirect(arguments, offset, count),
        }
    }
}

impl<'a> DrawPass<'a> for wgpu::RenderBundleEncoder<'a> {
    fn bind_vertices(&mut self, slot: u32, vertices: wgpu::BufferSlice<'a>) {
        self.set_vertex_buffer(slot, vertices);
    }

    fn bind_indices(&mut self, indices: wgpu::BufferSlice<'a>, format: wgpu::IndexFormat) {
        self.set_index_buffer(indices, format);
    }

    fn draw_each(&mut self, arguments: &'a wgpu::Buffer, offset: u64, count: u32, is_indexed: bool) {
        for index in 0..u64::from(count) {
            match is_indexed {
                true => self.draw_indexed_indirect(arguments, offset + index * bytes_in::<[u32; 5]>(1)),
                false => self.draw_indirect(arguments, offset + index * bytes_in::<[u32; 4]>(1)),
            }
        }
    }
}

impl<'a, P: DrawPass<'a>> DrawPass<'a> for &mut P {
    fn bind_vertices(&mut self, slot: u32, vertices: wgpu::BufferSlice<'a>) {
        P::bind_vertices(self, slot, vertices);
    }

    fn bind_indices(&mut self, indices: wgpu::BufferSlice<'a>, format: wgpu::IndexFormat) {
        P::bind_indices(self, indices, format);
    }

    fn draw_each(&mut self, arguments: &'a wgpu::Buffer, offset: u64, count: u32, is_indexed: bool) {
        P::draw_each(self, arguments, offset, count, is_indexed);
    }
}

impl<T: VertexIndex> ArrayBuffer<T> {
    /// As [`Self::from_slice`], but also for WebGL, where a buffer of indices can be nothing else.
    pub fn indices(device: &wgpu::Device, indices: &[T]) -> Self {
        let serves_all = BufferOptions::array_usage(device).contains(wgpu::BufferUsages::INDEX);
        BufferOptions { label: None, usage: (!serves_all).then_some(wgpu::BufferUsages::INDEX) }.array_from_slice(device, indices)
    }

    /// Makes these the indices of the draws that follow.
    pub fn set_as_indices<'a>(&'a self, pass: &mut impl DrawPass<'a>) {
        let format = if core::mem::size_of::<T>() == 2 { wgpu::IndexFormat::Uint16 } else { wgpu::IndexFormat::Uint32 };
        pass.bind_indices(self.raw_slice(), format);
    }
}

impl<T: DrawArguments> ArrayBuffer<T> {
    /// Draws once for each element.
    pub fn draw_indirect<'a>(&'a self, pass: &mut impl DrawPass<'a>) {
        pass.draw_each(self.raw(), self.offset(), self.len(), false);
    }
}

impl<T: DrawIndexedArguments> ArrayBuffer<T> {
    /// Draws with indices, once for each element.
    pub fn draw_indexed_indirect<'a>(&'a self, pass: &mut impl DrawPass<'a>) {
        pass.draw_each(self.raw(), self.offset(), self.len(), true);
    }
}

impl<T: DispatchArguments> ArrayBuffer<T> {
    /// Dispatches once for each element.
    pub fn dispatch_indirect(&self, pass: &mut wgpu::ComputePass<'_>) {
        for index in 0..self.len() {
            pass.dispatch_workgroups_indirect(self.raw(), self.offset() + bytes_in::<T>(index));
        }
    }
}
