//! Declares image types, and writes the operations on them.

use super::Writer;
use super::grammar::{Capability, Dim, ImageFormat, ImageOperands, Op, StorageClass, Word};
use crate::Options;
use crate::usage::{named_format, named_or_fitting_format};
use slang_base::lists::*;
use slang_ir::{
    Access, Inst, Module, Scalar, Shape, Texture, TextureOp, TextureOperand, TextureOperands, Type, TypeKind, Value,
};

/// An operation's texture and named operands.
#[derive(Clone, Copy)]
struct Request<'a> {
    texture: Texture,
    operands: TextureOperands,
    inst: &'a Inst,
}

impl Request<'_> {
    fn get(self, operand: TextureOperand) -> Option<Value> {
        self.operands.get(operand, &self.inst.args)
    }
}

/// Images hold 32- or 64-bit elements; narrower texels are converted.
fn sampled_scalar(texel: Scalar) -> Scalar {
    match texel {
        Scalar::I64 | Scalar::U64 => texel,
        _ if texel.is_float() => Scalar::F32,
        _ if texel.is_signed() => Scalar::I32,
        _ => Scalar::U32,
    }
}

/// The format of a storage texture. `None` if the code takes any.
pub fn storage_format(module: &Module, options: &Options, texture: Texture) -> Option<slang_base::ImageFormat> {
    let has_float_atomics = || {
        let is_texel = |it: slang_ir::Pointer| it.space == slang_ir::AddressSpace::Texel && it.pointee == Type::FLOAT;
        module.types.any(|kind| matches!(kind, TypeKind::Pointer(it) if is_texel(it)))
    };
    let texel_tells = match module.types.kind(texture.texel) {
        // As with slangc, a `float` texel says nothing of the format, since normalised ones read as that too.
        TypeKind::Scalar(Scalar::F32) => has_float_atomics(),
        TypeKind::Vector(Scalar::F32, _) | TypeKind::Vector(_, 3) => false,
        _ => true,
    };
    match texel_tells && !options.unknown_image_formats {
        true => named_or_fitting_format(module, texture),
        false => named_format(texture),
    }
}

impl Writer<'_> {
    fn format(&self, texture: Texture) -> ImageFormat {
        let declared = storage_format(self.module, self.options, texture).filter(|_| texture.access != Access::Read);
        declared.and_then(|format| ImageFormat::from_glsl_name(format.glsl_name())).unwrap_or(ImageFormat::Unknown)
    }

    pub(super) fn image_type(&mut self, texture: Texture) -> Word {
        use Capability::*;
        let is_storage = texture.access != Access::Read;
        let (dim, capabilities) = match texture.shape {
            Shape::D1 => (Dim::Dim1D, [Sampled1D, Image1D]),
            Shape::D2 if texture.multisampled && texture.arrayed => (Dim::Dim2D, [Shader, ImageMSArray]),
            Shape::D2 => (Dim::Dim2D, [Shader; 2]),
            Shape::D3 => (Dim::Dim3D, [Shader; 2]),
            Shape::Cube if texture.arrayed => (Dim::DimCube, [SampledCubeArray, ImageCubeArray]),
            Shape::Cube => (Dim::DimCube, [Shader; 2]),
            Shape::Buffer => (Dim::DimBuffer, [SampledBuffer, ImageBuffer]),
            Shape::SubpassInput => (Dim::DimSubpassData, [InputAttachment; 2]),
        };
        self.out.require(capabilities[usize::from(is_storage)]);
        if is_storage && texture.multisampled {
            self.out.require(StorageImageMultisample);
        }
        let (scalar, format) = (sampled_scalar(self.shape(texture.texel).0), self.format(texture));
        if scalar.bits() == 64 {
            self.out.require(Int64ImageEXT);
        }
        if format != ImageFormat::Unknown {
            self.out.require_any(&format.capabilities());
        }
        let usage = if is_storage || texture.shape == Shape::SubpassInput { 2 } else { 1 };
        let (sampled, flags) =
            (self.scalar_type(scalar), [texture.depth, texture.arrayed, texture.multisampled].map_each(Word::from));
        self.out.intern_type(Op::TypeImage, &[sampled, dim.word, flags[0], flags[1], flags[2], usage, format.word])
    }

    pub(super) fn texture(&mut self, op: TextureOp, operands: TextureOperands, inst: &Inst) -> Word {
        let TypeKind::Texture(texture) = self.module.types.kind(self.type_of(inst.args[0])) else { return 0 };
        if texture.access == Access::Feedback {
            return self.unsupported("SPIR-V has no sampler feedback");
        }
        let request = Request { texture, operands, inst };
        match op {
            TextureOp::Sample | TextureOp::Gather => self.sample(op, request),
            TextureOp::Load => self.read_texel(request),
            TextureOp::Store => self.write_texel(request),
            TextureOp::TexelPointer => {
                let image = self.resource_pointer(inst.args[0]);
                let sample = request.get(TextureOperand::SampleIndex).map(|index| self.value(index));
                let operands = [image.0, self.coordinate(request), sample.unwrap_or_else(|| self.uint(0))];
                let texel = self.ty(self.module.types.pointee(inst.ty));
                let ty = self.pointer_type(StorageClass::Image, texel);
                self.derive(Op::ImageTexelPointer, ty, &operands, image.1)
            }
            _ => self.query(op, request),
        }
    }

    /// An instruction whose result is as non-uniform as its operands.
    fn derive(&mut self, op: Op, ty: Word, operands: &[Word], is_non_uniform: bool) -> Word {
        let id = self.op(op, ty, operands);
        if is_non_uniform {
            self.mark_non_uniform(id);
        }
        id
    }

    fn image(&mut self, request: Request) -> Word {
        let (image, is_non_uniform) = self.resource(request.inst.args[0]);
        if !request.texture.combined {
            return image;
        }
        let ty = self.image_type(request.texture);
        self.derive(Op::Image, ty, &[image], is_non_uniform)
    }

    fn sampled_image(&mut self, request: Request) -> Word {
        let (image, is_non_uniform) = self.resource(request.inst.args[0]);
        let Some(sampler) = request.get(TextureOperand::Sampler).filter(|_| !request.texture.combined) else {
            return image;
        };
        let (sampler, image_type) = (self.resource(sampler), self.image_type(request.texture));
        let ty = self.out.intern_type(Op::TypeSampledImage, &[image_type]);
        self.derive(Op::SampledImage, ty, &[image, sampler.0], is_non_uniform || sampler.1)
    }

    fn coordinate(&mut self, request: Request) -> Word {
        match request.get(TextureOperand::Coordinate) {
            Some(coordinate) => self.value(coordinate),
            None => self.numbers(Scalar::I32, 2, 0),
        }
    }

    /// Appends the mask of image operands, and those operands. `level` stands in for a missing one.
    fn image_operands(&mut self, request: Request, level: Option<Word>, words: &mut Vec<Word>) {
        use TextureOperand::{Bias, GradientX, GradientY, Level, MinLevel, Offset, Offsets, SampleIndex};
        let is_constant = |operand| matches!(request.get(operand), Some(Value::Const(_)));
        let offset = if is_constant(Offset) { ImageOperands::CONST_OFFSET } else { ImageOperands::OFFSET };
        let (mask_at, mut mask) = (words.len(), ImageOperands::NONE);
        words.push(0);
        for (operand, bit) in [
            (Bias, ImageOperands::BIAS),
            (Level, ImageOperands::LOD),
            (GradientX, ImageOperands::GRAD),
            (GradientY, ImageOperands::GRAD),
            (Offset, offset),
            (Offsets, ImageOperands::CONST_OFFSETS),
            (SampleIndex, ImageOperands::SAMPLE),
            (MinLevel, ImageOperands::MIN_LOD),
        ] {
            let word = match (operand, request.get(operand)) {
                (Level, _) if request.texture.access != Access::Read => None,
                (Bias | MinLevel, _) if level.is_some() => None,
                (Offset, Some(Value::Const(offset))) if self.module.is_zero(offset) => None,
                (Offsets, Some(_)) if !is_constant(Offsets) => None,
                (_, Some(value)) => Some(self.value(value)),
                (Level, None) => level,
                _ => None,
            };
            mask.add_if(bit, word.is_some());
            words.push_all(word);
        }
        if request.texture.access != Access::Read {
            let (ordering, scope) =
                self.texel_operands(request.inst.args[0], request.get(TextureOperand::Value).is_some());
            mask |= ordering;
            words.push_all(scope);
        }
        if mask.intersects(ImageOperands::OFFSET | ImageOperands::CONST_OFFSETS) {
            self.out.require(Capability::ImageGatherExtended);
        }
        if mask.intersects(ImageOperands::MIN_LOD) {
            self.out.require(Capability::MinLod);
        }
        words[mask_at] = mask.word;
        if mask == ImageOperands::NONE {
            words.pop();
        }
    }

    fn sample(&mut self, op: TextureOp, request: Request) -> Word {
        let has = |operand| request.operands.has(operand);
        let mut operands = vec![self.sampled_image(request), self.coordinate(request)];
        let compare = request.get(TextureOperand::Compare).map(|compare| self.value(compare));
        let is_explicit = has(TextureOperand::Level) || has(TextureOperand::GradientX);
        if op == TextureOp::Sample && !is_explicit && !self.body.has_derivatives && self.body.stage.has_workgroups() {
            let message =
                "choosing a level needs groups of four threads: use `SampleLevel`, or a multiple of 4 threads";
            self.diagnostics.error(crate::codes::DERIVATIVE_GROUP, self.span, message);
        }
        // Op::Any other stage that has no derivatives reads the top level.
        let level = (op == TextureOp::Sample && !is_explicit && !self.body.has_derivatives)
            .then(|| self.number(Scalar::F32, 0));
        let opcodes = match (op, is_explicit || level.is_some(), compare) {
            (TextureOp::Gather, _, None) => {
                let component = request.get(TextureOperand::Component).map(|component| self.value(component));
                operands.push(component.unwrap_or_else(|| self.uint(0)));
                [Op::ImageGather, Op::ImageSparseGather]
            }
            (TextureOp::Gather, _, Some(_)) => [Op::ImageDrefGather, Op::ImageSparseDrefGather],
            (_, true, None) => [Op::ImageSampleExplicitLod, Op::ImageSparseSampleExplicitLod],
            (_, true, Some(_)) => [Op::ImageSampleDrefExplicitLod, Op::ImageSparseSampleDrefExplicitLod],
            (_, false, None) => [Op::ImageSampleImplicitLod, Op::ImageSparseSampleImplicitLod],
            (_, false, Some(_)) => [Op::ImageSampleDrefImplicitLod, Op::ImageSparseSampleDrefImplicitLod],
        };
        self.body.written.depends_on_stage |= op == TextureOp::Sample && !is_explicit;
        self.body.written.takes_derivatives |= op == TextureOp::Sample && !is_explicit && level.is_none();
        operands.push_all(compare);
        if let Some(offsets @ (Value::Inst(_) | Value::Param(_))) = request.get(TextureOperand::Offsets) {
            return self.gather_by_texel(opcodes, request, &operands, offsets);
        }
        if op == TextureOp::Sample
            && matches!(request.get(TextureOperand::Offset), Some(Value::Inst(_) | Value::Param(_)))
        {
            return self.unsupported("in Vulkan, the offset of a sample must be a constant");
        }
        self.image_operands(request, level, &mut operands);
        let count = if op == TextureOp::Sample && compare.is_some() { 1 } else { 4 };
        self.texel(opcodes, request, &operands, count)
    }

    /// Four offsets that are not constant take four gathers, each of which gives its texel last.
    fn gather_by_texel(&mut self, opcodes: [Op; 2], request: Request, operands: &[Word], offsets: Value) -> Word {
        self.out.require(Capability::ImageGatherExtended);
        let offset_type = self.ty(self.module.types.innermost(self.type_of(offsets)));
        let (offsets, element) = (self.value(offsets), self.scalar_type(self.shape(request.inst.ty).0));
        let texels = [0, 1, 2, 3].map_each(|index| {
            let offset = self.op(Op::CompositeExtract, offset_type, &[offsets, index]);
            let gathered = self.texel(opcodes, request, &[operands, &[ImageOperands::OFFSET.word, offset]].concat(), 4);
            self.op(Op::CompositeExtract, element, &[gathered, 3])
        });
        let ty = self.ty(request.inst.ty);
        self.op(Op::CompositeConstruct, ty, &texels)
    }

    /// Writes the plain or the sparse opcode, which gives `count` elements, and fits those to the result.
    fn texel(&mut self, opcodes: [Op; 2], request: Request, operands: &[Word], count: u32) -> Word {
        let sampled = sampled_scalar(self.shape(request.texture.texel).0);
        let ty = self.vector_type(sampled, count);
        let texel = match request.get(TextureOperand::Status) {
            None => self.op(opcodes[0], ty, operands),
            Some(status) => {
                self.out.require(Capability::SparseResidency);
                let uint = self.scalar_type(Scalar::U32);
                let pair = self.out.intern_type(Op::TypeStruct, &[uint, ty]);
                let pair = self.op(opcodes[1], pair, operands);
                let store = [self.value(status), self.op(Op::CompositeExtract, uint, &[pair, 0])];
                self.statement(Op::Store, &store);
                self.op(Op::CompositeExtract, ty, &[pair, 1])
            }
        };
        let (scalar, wanted) = self.shape(request.inst.ty);
        let texel = self.truncate(texel, sampled, count, wanted);
        self.convert(sampled, scalar, wanted, texel)
    }

    /// The first `wanted` of a vector's `count` elements.
    pub(super) fn truncate(&mut self, vector: Word, scalar: Scalar, count: u32, wanted: u32) -> Word {
        let ty = self.vector_type(scalar, wanted);
        match wanted {
            _ if wanted >= count => vector,
            1 => self.op(Op::CompositeExtract, ty, &[vector, 0]),
            _ => self.op(Op::VectorShuffle, ty, &[vector, vector, 0, 1, 2][..2 + wanted as usize]),
        }
    }

    fn read_texel(&mut self, request: Request) -> Word {
        let mut operands = vec![self.image(request), self.coordinate(request)];
        self.image_operands(request, None, &mut operands);
        let texture = request.texture;
        if texture.access == Access::Read && texture.shape != Shape::SubpassInput {
            return self.texel([Op::ImageFetch, Op::ImageSparseFetch], request, &operands, 4);
        }
        if texture.shape != Shape::SubpassInput && self.format(texture) == ImageFormat::Unknown {
            self.out.require(Capability::StorageImageReadWithoutFormat);
        }
        self.texel([Op::ImageRead, Op::ImageSparseRead], request, &operands, 4)
    }

    /// Gives 0.
    fn write_texel(&mut self, request: Request) -> Word {
        let Some(value) = request.get(TextureOperand::Value) else { return 0 };
        let (scalar, count) = self.shape(self.type_of(value));
        let (sampled, texel) = (sampled_scalar(scalar), self.value(value));
        let mut texel = self.convert(scalar, sampled, count, texel);
        // The image may have more channels than the texel type.
        if count < 4 {
            let mut parts = vec![self.number(sampled, 0); 5 - count as usize];
            parts[0] = texel;
            let ty = self.vector_type(sampled, 4);
            texel = self.op(Op::CompositeConstruct, ty, &parts);
        }
        if self.format(request.texture) == ImageFormat::Unknown {
            self.out.require(Capability::StorageImageWriteWithoutFormat);
        }
        let mut operands = vec![self.image(request), self.coordinate(request), texel];
        self.image_operands(request, None, &mut operands);
        self.statement(Op::ImageWrite, &operands);
        0
    }

    fn query(&mut self, op: TextureOp, request: Request) -> Word {
        self.out.require(Capability::ImageQuery);
        let (texture, ty) = (request.texture, self.ty(request.inst.ty));
        if op == TextureOp::LevelOfDetail {
            self.body.written.takes_derivatives = true;
            let operands = [self.sampled_image(request), self.coordinate(request)];
            return self.op(Op::ImageQueryLod, ty, &operands);
        }
        let has_levels = texture.access == Access::Read && !texture.multisampled && texture.shape != Shape::Buffer;
        let image = self.image(request);
        match op {
            TextureOp::LevelCount if has_levels => self.op(Op::ImageQueryLevels, ty, &[image]),
            TextureOp::SampleCount if texture.multisampled => self.op(Op::ImageQuerySamples, ty, &[image]),
            TextureOp::Size if has_levels => {
                let level = request.get(TextureOperand::Level).map(|level| self.value(level));
                let level = level.unwrap_or_else(|| self.uint(0));
                self.op(Op::ImageQuerySizeLod, ty, &[image, level])
            }
            TextureOp::Size => self.op(Op::ImageQuerySize, ty, &[image]),
            _ => self.uint(1),
        }
    }
}
