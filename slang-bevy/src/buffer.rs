//! Storage buffers that know what they hold.

use std::fmt;
use std::marker::PhantomData;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::storage::ShaderBuffer;

/// What a `StructuredBuffer` can hold. The generator implements it for the structs that a shader has in one.
pub trait Element: Sized {
    /// The bytes from one to the next.
    const STRIDE: usize;

    /// Writes it at the start of `bytes`.
    fn write(&self, bytes: &mut [u8]);

    /// Reads one from the start of `bytes`.
    fn read(bytes: &[u8]) -> Self;
}

macro_rules! numbers {
    ($($ty:ty),*) => {$(
        impl Element for $ty {
            const STRIDE: usize = 4;

            fn write(&self, bytes: &mut [u8]) {
                bytes[..4].copy_from_slice(&self.to_le_bytes());
            }

            fn read(bytes: &[u8]) -> Self {
                Self::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])
            }
        }
    )*};
}
numbers!(f32, i32, u32);

impl Element for bool {
    const STRIDE: usize = 4;

    fn write(&self, bytes: &mut [u8]) {
        u32::from(*self).write(bytes);
    }

    fn read(bytes: &[u8]) -> Self {
        u32::read(bytes) != 0
    }
}

/// Each row is a stride, the function that puts the parts together, those parts, and the types that have them.
macro_rules! composites {
    ($($stride:literal $make:ident $parts:tt: $($ty:ty),+;)*) => {$($(composites!(@ $stride $make $parts $ty);)+)*};
    (@ $stride:literal $make:ident ($($part:ident $offset:literal),+) $ty:ty) => {
        impl Element for $ty {
            const STRIDE: usize = $stride;

            fn write(&self, bytes: &mut [u8]) {
                $(Element::write(&self.$part, &mut bytes[$offset..]);)+
            }

            fn read(bytes: &[u8]) -> Self {
                Self::$make($(Element::read(&bytes[$offset..])),+)
            }
        }
    };
}
composites! {
    8 new (x 0, y 4): Vec2, IVec2, UVec2, BVec2;
    16 new (x 0, y 4, z 8): Vec3, IVec3, UVec3, BVec3;
    16 new (x 0, y 4, z 8, w 12): Vec4, IVec4, UVec4, BVec4;
    16 from_cols (x_axis 0, y_axis 8): Mat2;
    48 from_cols (x_axis 0, y_axis 16, z_axis 32): Mat3;
    64 from_cols (x_axis 0, y_axis 16, z_axis 32, w_axis 48): Mat4;
}

/// A handle to a [`ShaderBuffer`] of `T`s, in the shader's layout. A clone is the same buffer.
///
/// WGSL has no empty buffer, so a shader sees one zeroed element in the default and in any other that has none.
#[derive(Reflect)]
pub struct Buffer<T> {
    handle: Handle<ShaderBuffer>,
    #[reflect(ignore, clone)]
    element: PhantomData<fn() -> T>,
}

impl<T: Element> Buffer<T> {
    /// Adds a buffer with these contents.
    pub fn new(buffers: &mut Assets<ShaderBuffer>, items: &[T]) -> Self {
        Self::from_handle(buffers.add(ShaderBuffer::from(Self::encode(items))))
    }

    /// Adds a buffer of `count` zeroed elements, which takes no memory but the GPU's.
    pub fn zeroed(buffers: &mut Assets<ShaderBuffer>, count: usize) -> Self {
        let size = count as u64 * T::STRIDE as u64;
        Self::from_handle(buffers.add(ShaderBuffer::with_size(size, RenderAssetUsages::default())))
    }

    /// Replaces the contents, for everything that has this buffer. The default, which is no asset, gets one.
    pub fn set(&mut self, buffers: &mut Assets<ShaderBuffer>, items: &[T]) {
        let data = ShaderBuffer::from(Self::encode(items)).data;
        if let Some(mut buffer) = buffers.get_mut(&self.handle) {
            buffer.data = data;
            return;
        }
        self.handle = buffers.add(ShaderBuffer { data, ..default() });
    }

    /// The elements in the bytes of a `ReadbackComplete`.
    pub fn decode(bytes: &[u8]) -> Vec<T> {
        bytes.chunks_exact(T::STRIDE).map(T::read).collect()
    }

    /// The bytes that a shader reads as these elements.
    pub fn encode(items: &[T]) -> Vec<u8> {
        let mut bytes = vec![0; items.len() * T::STRIDE];
        items.iter().zip(bytes.chunks_exact_mut(T::STRIDE)).for_each(|(item, bytes)| item.write(bytes));
        bytes
    }
}

impl<T> Buffer<T> {
    /// Takes a buffer that was made elsewhere to hold `T`s.
    pub fn from_handle(handle: Handle<ShaderBuffer>) -> Self {
        Self { handle, element: PhantomData }
    }

    /// The asset, as `Readback::buffer` takes it.
    pub fn handle(&self) -> &Handle<ShaderBuffer> {
        &self.handle
    }
}

impl<T> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        Self::from_handle(self.handle.clone())
    }
}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Self::from_handle(Handle::default())
    }
}

impl<T> PartialEq for Buffer<T> {
    fn eq(&self, other: &Self) -> bool {
        self.handle == other.handle
    }
}

impl<T> fmt::Debug for Buffer<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Buffer").field(&self.handle).finish()
    }
}
