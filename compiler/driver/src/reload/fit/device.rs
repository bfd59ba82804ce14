//! Whether a device that was opened for the old code can load the new.

use super::Comparison;
use crate::Target;
use crate::reflect::{AtomicMemory, Capability, Feature, Scalar};

/// Those that every Vulkan device has, with nothing enabled.
const CORE_CAPABILITIES: [Capability; 11] = [
    Capability::Matrix,
    Capability::Shader,
    Capability::InputAttachment,
    Capability::Sampled1D,
    Capability::Image1D,
    Capability::SampledBuffer,
    Capability::ImageBuffer,
    Capability::ImageQuery,
    Capability::DerivativeControl,
    Capability::StorageImageExtendedFormats,
    Capability::GroupNonUniform,
];

/// Whether a host must ask for it when it opens the device. In SPIR-V the capabilities say most of that.
fn is_optional(feature: Feature, target: Target) -> bool {
    let is_vulkan = matches!(target, Target::SpirV | Target::Glsl);
    match feature {
        _ if !is_vulkan && target != Target::Wgsl => false,
        Feature::Atomic { scalar, .. } if is_vulkan => !matches!(scalar, Scalar::I32 | Scalar::U32),
        Feature::PushConstants | Feature::ResourceArrays | Feature::Waves if is_vulkan => false,
        _ if is_vulkan => true,
        // The WGSL makes wide integers, atomic floats and every layout from what all devices have.
        Feature::Atomic { memory, .. } => memory == AtomicMemory::Texture,
        Feature::Scalar(scalar) => scalar == Scalar::F16,
        Feature::Std430Uniforms | Feature::ScalarLayout | Feature::SpecializedWorkgroupSize => false,
        _ => true,
    }
}

fn added<'a, T: PartialEq>(old: &'a [T], new: &'a [T]) -> impl Iterator<Item = &'a T> {
    new.iter().filter(|item| !old.contains(item))
}

impl Comparison<'_> {
    pub(super) fn requirements(&mut self) {
        let target = self.new.target;
        let (old, new) = (&self.old.requirements, &self.new.requirements);
        let features = added(&old.features, &new.features).filter(|&&feature| is_optional(feature, target));
        let capabilities = added(&old.spirv_capabilities, &new.spirv_capabilities);
        let capabilities = capabilities.filter(|capability| !CORE_CAPABILITIES.contains(capability));
        let version = new.spirv_minor_version.filter(|&version| Some(version) > old.spirv_minor_version);

        let mut needs: Vec<String> = features.map(|feature| format!("the feature {feature:?}")).collect();
        needs.extend(capabilities.map(|capability| format!("the capability {capability:?}")));
        needs.extend(added(&old.extensions, &new.extensions).map(|name| format!("the extension `{name}`")));
        needs.extend(version.map(|version| format!("SPIR-V 1.{version}")));
        for need in needs {
            self.refuse(format!("the code needs {need}, which the device may have been opened without"));
        }
    }
}
