//! Sizes, offsets and strides. Code generation, reflection and the Rust generator all ask here, so they agree.

use crate::{Buffer, BufferKind, Field, Length, Module, Scalar, Target, Texture, Type, TypeKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub rules: Rules,
    pub order: MatrixOrder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rules {
    Std140,
    Std430,
    /// Everything aligns to its scalars, and a struct has no tail padding except as an array's element.
    Scalar,
    /// As `Scalar`, with tail padding and a one-byte `bool`.
    C,
    /// Direct3D's constant buffers: nothing straddles a 16-byte register.
    D3dConstant,
    Metal,
    /// As `Metal`, where resources take bytes too.
    MetalArgument,
}

/// `RowMajor` keeps each of Slang's rows (`m[i]`) together in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MatrixOrder {
    RowMajor,
    #[default]
    ColumnMajor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub size: u32,
    pub align: u32,
}

#[derive(Clone, Debug)]
pub struct StructLayout {
    pub extent: Extent,
    pub offsets: Vec<u32>,
}

pub fn round_up(value: u32, align: u32) -> u32 {
    value.div_ceil(align).saturating_mul(align)
}

impl Layout {
    /// The layout of what is inside `field`.
    pub fn within(self, field: &Field) -> Layout {
        Layout { rules: self.rules, order: field.annotations.matrix_order.unwrap_or(self.order) }
    }

    /// The layout of what `buffer` holds, where the buffer itself lies in memory of this layout. Nothing is bound
    /// beside an argument buffer, so a constant buffer in one keeps its resources too.
    pub fn of_contents(self, module: &Module, buffer: Buffer) -> Layout {
        let keeps_resources = self.rules == Rules::MetalArgument
            && buffer.kind == BufferKind::Constant
            && module.types.holds_resource(buffer.element);
        if keeps_resources { Layout { rules: self.rules, ..buffer.layout } } else { buffer.layout }
    }

    /// Resources take no bytes, except under [`Rules::MetalArgument`]; nor does an unbounded array.
    pub fn extent(self, module: &Module, ty: Type) -> Extent {
        match module.types.kind(ty) {
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => self.vector(scalar, 1),
            TypeKind::Vector(scalar, count) => self.vector(scalar, count),
            TypeKind::Matrix { element, rows, columns } => {
                let (count, length) = self.stored_vectors(rows, columns);
                self.array(self.vector(element, length), count)
            }
            TypeKind::Array(element, length) => {
                self.array(self.extent(module, element), default_length(module, length))
            }
            TypeKind::Cooperative(crate::Cooperative::Vector(scalar, count)) => {
                self.array(self.vector(scalar, 1), count)
            }
            TypeKind::Struct(id) => self.fields(module, &module.types.structs[id].fields).extent,
            TypeKind::Pointer(_) => self.vector(Scalar::U64, 1),
            // On Metal a handle is the resource itself, as in an argument buffer.
            TypeKind::DescriptorHandle(resource)
                if module.target == Target::Msl
                    && matches!(self.rules, Rules::C | Rules::Metal | Rules::MetalArgument) =>
            {
                Layout { rules: Rules::MetalArgument, ..self }.extent(module, resource)
            }
            TypeKind::DescriptorHandle(_) => self.vector(Scalar::U32, 2),
            // With its sampler, or its counter.
            TypeKind::Texture(Texture { combined: true, .. })
            | TypeKind::Buffer(Buffer { kind: BufferKind::Append | BufferKind::Consume, .. })
                if self.rules == Rules::MetalArgument =>
            {
                Extent { size: 16, align: 8 }
            }
            _ if self.rules == Rules::MetalArgument && module.types.is_resource(ty) => Extent { size: 8, align: 8 },
            _ => Extent { size: 0, align: 1 },
        }
    }

    /// The size of a type without the padding at its end, which is free for another field.
    pub fn occupied(self, module: &Module, ty: Type) -> u32 {
        let vector = |scalar, count: u32| count * self.extent(module, Type::scalar(scalar)).size;
        match module.types.kind(ty) {
            TypeKind::Vector(scalar, count) => vector(scalar, count),
            TypeKind::Matrix { element, rows, columns } => {
                let (count, length) = self.stored_vectors(rows, columns);
                (count - 1) * self.matrix_stride(element, rows, columns) + vector(element, length)
            }
            TypeKind::Array(element, Length::Fixed(count @ 1..)) => {
                let last = self.array_stride(module, element).saturating_mul(count - 1);
                last.saturating_add(self.occupied(module, element))
            }
            TypeKind::Struct(_) => {
                let fields = module.types.fields(ty);
                let end = |(offset, field): (u32, &Field)| {
                    offset.saturating_add(self.within(field).occupied(module, field.ty))
                };
                self.fields(module, fields).offsets.into_iter().zip(fields).map(end).max().unwrap_or(0)
            }
            _ => self.extent(module, ty).size,
        }
    }

    /// The distance between the elements of an array of `element`.
    pub fn array_stride(self, module: &Module, element: Type) -> u32 {
        self.stride(self.extent(module, element))
    }

    /// The distance between a matrix's stored rows or columns.
    pub fn matrix_stride(self, element: Scalar, rows: u32, columns: u32) -> u32 {
        self.stride(self.vector(element, self.stored_vectors(rows, columns).1))
    }

    /// How many vectors a matrix is stored as, and their length.
    pub fn stored_vectors(self, rows: u32, columns: u32) -> (u32, u32) {
        match self.order {
            MatrixOrder::RowMajor => (rows, columns),
            MatrixOrder::ColumnMajor => (columns, rows),
        }
    }

    pub fn fields(self, module: &Module, fields: &[Field]) -> StructLayout {
        let mut offsets = Vec::with_capacity(fields.len());
        let (mut end, mut align) = (0u32, 1);
        for field in fields {
            let extent = self.within(field).extent(module, field.ty);
            let mut offset = round_up(end, extent.align);
            if self.rules == Rules::D3dConstant && extent.size > 0 && offset % 16 + extent.size.min(16) > 16 {
                offset = round_up(offset, 16);
            }
            offset = field.annotations.offset.unwrap_or(offset);
            offsets.push(offset);
            end = end.max(offset.saturating_add(extent.size));
            align = align.max(extent.align);
        }
        if end > 0 {
            align = self.aggregate_align(align);
        }
        let padded = !matches!(self.rules, Rules::Scalar | Rules::D3dConstant);
        StructLayout { extent: Extent { size: if padded { round_up(end, align) } else { end }, align }, offsets }
    }

    fn vector(self, scalar: Scalar, count: u32) -> Extent {
        let narrow_bool =
            scalar == Scalar::Bool && matches!(self.rules, Rules::C | Rules::Metal | Rules::MetalArgument);
        let width = if narrow_bool { 1 } else { scalar.bits() / 8 };
        let rounded = width * count.next_power_of_two();
        match self.rules {
            Rules::Std140 | Rules::Std430 => Extent { size: width * count, align: rounded },
            Rules::Scalar | Rules::C | Rules::D3dConstant => Extent { size: width * count, align: width },
            Rules::Metal | Rules::MetalArgument => Extent { size: rounded, align: rounded },
        }
    }

    fn array(self, element: Extent, count: u32) -> Extent {
        if element.size == 0 {
            return Extent { size: 0, align: 1 };
        }
        let stride = self.stride(element);
        let size = match self.rules {
            Rules::Scalar | Rules::D3dConstant if count > 0 => {
                stride.saturating_mul(count - 1).saturating_add(element.size)
            }
            _ => stride.saturating_mul(count),
        };
        Extent { size, align: self.aggregate_align(element.align) }
    }

    fn stride(self, element: Extent) -> u32 {
        round_up(element.size, self.aggregate_align(element.align))
    }

    fn aggregate_align(self, align: u32) -> u32 {
        if matches!(self.rules, Rules::Std140 | Rules::D3dConstant) { align.max(16) } else { align }
    }
}

/// An array's length with specialization constants at their defaults; 0 where that is not known.
pub fn default_length(module: &Module, length: Length) -> u32 {
    match length {
        Length::Fixed(count) => count,
        Length::Specialized(count) => module.default_value(count).map_or(0, |count| count.max(0) as u32),
        Length::Unbounded => 0,
    }
}
