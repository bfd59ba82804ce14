//! Runs the first entry point of a case, with buffers found by name in its reflection.

use slang_compiler::Target;
use slang_compiler::internal::ir::{Access, BufferKind, Module, Placement, Scalar, Slot, Type, TypeKind};

use super::Case;
use super::check::Compiled;
use crate::dispatch::{Buffer, BufferUse, Dispatch};
use crate::{Outcome, dxc, metal, tools};

/// A buffer that the shader declares, by the path of names that leads to it.
struct Declared {
    name: String,
    slot: Slot,
    usage: BufferUse,
}

fn find_buffers(module: &Module, name: &str, ty: Type, placement: &Placement, found: &mut Vec<Declared>) {
    if let TypeKind::Buffer(buffer) = module.types.kind(ty) {
        let usage = match buffer.kind {
            BufferKind::PushConstant if !matches!(module.target.name(), "hlsl" | "metal") => return,
            BufferKind::Constant | BufferKind::ParameterBlock | BufferKind::PushConstant => BufferUse::Uniform,
            _ if buffer.access == Access::Read => BufferUse::ReadOnly,
            _ => BufferUse::ReadWrite,
        };
        found.extend(placement.slot.map(|slot| Declared { name: name.into(), slot, usage }));
        found.extend(placement.second_slot.map(|slot| Declared { name: format!("{name}.counter"), slot, usage }));
        if let Some(element) = placement.parts.first() {
            find_buffers(module, name, buffer.element, element, found);
        }
    }
    for (field, part) in module.types.fields(ty).iter().zip(&placement.parts) {
        find_buffers(module, &format!("{name}.{}", field.name), field.ty, part, found);
    }
}

impl Case {
    pub(super) fn run(&self, compiled: &Compiled) -> Outcome {
        let (module, code) = (&compiled.reflection.module, &compiled.codes[0]);
        let entry = &module.entry_points[0];
        let is_lacking = |name: &String| !crate::dispatch::vulkan().has_extension(name);
        if matches!(compiled.target, Target::SpirV | Target::Glsl) && self.extensions.iter().any(is_lacking) {
            return Ok(());
        }
        let (mut dispatch, names) = self.prepare(compiled)?;
        let text = code.as_text().unwrap_or_default();
        match compiled.target {
            Target::SpirV => dispatch.run_spirv(code.as_spirv().unwrap_or_default())?,
            Target::Wgsl => dispatch.run_wgsl(text)?,
            Target::Glsl => {
                dispatch.entry_point = "main".into();
                dispatch.run_spirv(&tools::glsl_to_spirv(text, entry.stage)?)?;
            }
            Target::Hlsl => {
                let define = |(id, _, value)| format!("#define SLANG_CONSTANT_{id} {value}\n");
                let defines: String = dispatch.constants.drain(..).map(define).collect();
                dispatch.run_spirv(&dxc::to_spirv(&(defines + text), entry.name.as_str(), entry.stage)?)?
            }
            Target::Msl => {
                return self.compare(&metal::run(module, text, self.groups, &self.constants, &mut |name| {
                    self.bytes_of(name)
                })?);
            }
            _ => dispatch.run_cpp(text)?,
        }
        self.compare(
            &names.into_iter().zip(dispatch.buffers).map(|(name, buffer)| (name, buffer.bytes)).collect::<Vec<_>>(),
        )
    }

    fn compare(&self, buffers: &[(String, Vec<u8>)]) -> Outcome {
        for (name, expected) in &self.outputs {
            let (_, bytes) =
                buffers.iter().find(|found| found.0 == *name).ok_or(format!("there is no buffer `{name}`"))?;
            expected.compare(bytes).map_err(|why| format!("`{name}`: {why}"))?;
        }
        Ok(())
    }

    /// The dispatch, and the name of each of its buffers.
    fn prepare(&self, compiled: &Compiled) -> Outcome<(Dispatch, Vec<String>)> {
        let module = &compiled.reflection.module;
        let entry = &module.entry_points[0];
        let uniform = |name: &str, slot: Option<Slot>| {
            slot.map(|slot| Declared { name: name.into(), slot, usage: BufferUse::Uniform })
        };
        let mut declared = Vec::from_iter(
            uniform("$globals", module.uniform_slot).into_iter().chain(uniform("$entry", entry.uniform_slot)),
        );
        let mut pushed = if entry.uniform_slot.is_none() { self.bytes_of("$entry") } else { Vec::new() };
        for (id, global) in module.globals.iter() {
            let Some(parameter) = &global.parameter else { continue };
            let (name, ty) = (global.name.as_str(), module.global_type(id));
            let is_pushed =
                matches!(module.types.kind(ty), TypeKind::Buffer(buffer) if buffer.kind == BufferKind::PushConstant);
            if (is_pushed || global.annotations.buffer_kind == Some(BufferKind::PushConstant))
                && compiled.target != Target::Hlsl
            {
                pushed = self.bytes_of(name);
            } else {
                find_buffers(module, name, ty, &parameter.placement, &mut declared);
            }
        }
        let buffer = |declared: &Declared| {
            let class = if compiled.target == Target::Hlsl { declared.usage as u32 } else { 0 };
            let mut bytes = self.bytes_of(&declared.name);
            // A uniform buffer may be read a whole vector at a time, and no buffer can be empty.
            let size = if declared.usage == BufferUse::Uniform || bytes.is_empty() { 1024 } else { 4 };
            bytes.resize(bytes.len().max(1).next_multiple_of(size), 0);
            Buffer {
                set: declared.slot.space,
                binding: declared.slot.index + class * dxc::REGISTER_SPACING,
                usage: declared.usage,
                bytes,
            }
        };
        let constant = |(name, value): &(String, f64)| {
            let (_, constant) =
                module.constants.specialization.iter().find(|(_, constant)| constant.name.as_str() == name)?;
            let bytes = match module.types.scalar_of(constant.ty)? {
                Scalar::F32 => (*value as f32).to_le_bytes().to_vec(),
                Scalar::F64 => value.to_le_bytes().to_vec(),
                integer => (*value as i64).to_le_bytes()[..integer.bits() as usize / 8].to_vec(),
            };
            Some((constant.id, bytes, *value))
        };
        let dispatch = Dispatch {
            entry_point: entry.name.to_string(),
            groups: self.groups,
            buffers: declared.iter().map(buffer).collect(),
            push_constants: pushed,
            constants: self
                .constants
                .iter()
                .map(constant)
                .collect::<Option<_>>()
                .ok_or("unknown specialization constant")?,
        };
        Ok((dispatch, declared.into_iter().map(|declared| declared.name).collect()))
    }

    /// A buffer's input, with zeros after it up to the size of what is expected of it.
    fn bytes_of(&self, name: &str) -> Vec<u8> {
        let input = self.inputs.iter().find(|(found, _)| found == name);
        let mut bytes = input.map_or(Vec::new(), |(_, values)| values.to_bytes());
        let expected = self.outputs.iter().find(|(found, _)| found == name).map_or(0, |(_, values)| values.size());
        bytes.resize(bytes.len().max(expected), 0);
        bytes
    }
}
