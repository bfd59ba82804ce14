extern crate alloc;

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ptr::NonNull;

use objc2::Message as _;
use objc2::rc::Retained;
use objc2::runtime::ProtocolObject;
use objc2_foundation::{NSError, NSString};
use objc2_metal as mtl;
use objc2_metal::{MTLAccelerationStructure as _, MTLBuffer as _, MTLSamplerState as _, MTLTexture as _};
use objc2_metal::{MTLCommandEncoder as _, MTLComputeCommandEncoder as _, MTLRenderCommandEncoder as _};
use objc2_metal::{MTLDevice as _, MTLLibrary as _};

use super::{Bytes, DeviceAddress, ResourceId, as_bytes};

macro_rules! protocols {
    ($($name:ident = $protocol:ident;)*) => {$(
        #[doc = concat!("An `", stringify!($protocol), "`.")]
        pub type $name = ProtocolObject<dyn mtl::$protocol>;
    )*};
}
protocols! {
    Device = MTLDevice;
    Library = MTLLibrary;
    Function = MTLFunction;
    Resource = MTLResource;
    Buffer = MTLBuffer;
    Texture = MTLTexture;
    Sampler = MTLSamplerState;
    AccelerationStructure = MTLAccelerationStructure;
    ComputeEncoder = MTLComputeCommandEncoder;
    RenderEncoder = MTLRenderCommandEncoder;
}

/// A new object, or what Metal has against it.
pub type Made<T> = Result<Retained<T>, Retained<NSError>>;

#[doc(hidden)]
pub fn library(device: &Device, code: &str, [major, minor]: [u8; 2]) -> Made<Library> {
    let options = mtl::MTLCompileOptions::new();
    options.setLanguageVersion(mtl::MTLLanguageVersion(usize::from(major) << 16 | usize::from(minor)));
    device.newLibraryWithSource_options_error(&NSString::from_str(code), Some(&options))
}

/// Each constant is an id, a type, and the bytes of a value of that type.
#[doc(hidden)]
pub fn function(library: &Library, name: &str, constants: &[(usize, mtl::MTLDataType, &[u8])]) -> Made<Function> {
    let values = mtl::MTLFunctionConstantValues::new();
    for &(id, ty, bytes) in constants {
        // Room for the widest scalar, aligned for it.
        let mut value = [0; 8];
        value[..bytes.len()].copy_from_slice(bytes);
        unsafe { values.setConstantValue_type_atIndex(NonNull::from(&u64::from_ne_bytes(value)).cast(), ty, id) };
    }
    library.newFunctionWithName_constantValues_error(&NSString::from_str(name), &values)
}

/// An index, a stride, whether it steps with each instance, and each attribute's location, offset and format.
type VertexLayout<'a> = (usize, usize, bool, &'a [(usize, usize, mtl::MTLVertexFormat)]);

#[doc(hidden)]
pub fn vertex_descriptor(buffers: &[VertexLayout]) -> Retained<mtl::MTLVertexDescriptor> {
    let descriptor = mtl::MTLVertexDescriptor::vertexDescriptor();
    for &(index, stride, is_per_instance, attributes) in buffers {
        assert!(index < BUFFER_INDICES && attributes.iter().all(|it| it.0 < 31), "Metal has 31 vertex attributes");
        unsafe {
            let layout = descriptor.layouts().objectAtIndexedSubscript(index);
            layout.setStride(stride);
            if is_per_instance {
                layout.setStepFunction(mtl::MTLVertexStepFunction::PerInstance);
            }
            for &(location, offset, format) in attributes {
                let attribute = descriptor.attributes().objectAtIndexedSubscript(location);
                attribute.setFormat(format);
                attribute.setOffset(offset);
                attribute.setBufferIndex(index);
            }
        }
    }
    descriptor
}
