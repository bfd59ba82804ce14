//! The opcodes and enumerants that the back end names itself. Any other comes from the table, by its name.

use std::ops::{BitOr, BitOrAssign};

pub type Word = u32;

pub const MAGIC_NUMBER: Word = 0x0723_0203;

/// Declares a type for each kind of word. `$theirs` reads the word from rspirv's constant of the same name.
macro_rules! words {
    ($test:ident, |$named:ident| $theirs:expr; $($kind:ident { $($name:ident = $word:literal,)* })*) => {
        $(
            #[derive(Clone, Copy, PartialEq, Eq, Hash)]
            pub struct $kind {
                pub word: Word,
            }

            #[allow(non_upper_case_globals, reason = "these are the specification's names")]
            impl $kind {
                $(pub const $name: Self = Self { word: $word };)*
            }
        )*

        #[test]
        fn $test() {
            $($(
                let $named = rspirv::spirv::$kind::$name;
                assert_eq!($kind::$name.word, $theirs, "{:?}", $named);
            )*)*
        }
    };
}

words! {
    enumerants_are_those_of_rspirv, |named| named as Word;
    AddressingModel {
        Logical = 0, PhysicalStorageBuffer64 = 5348,
    }
    BuiltIn {
        Position = 0, PointSize = 1, ClipDistance = 3, CullDistance = 4, InstanceId = 6, PrimitiveId = 7,
        InvocationId = 8, Layer = 9, ViewportIndex = 10, TessLevelOuter = 11, TessLevelInner = 12, TessCoord = 13,
        FragCoord = 15, PointCoord = 16, FrontFacing = 17, SampleId = 18, SamplePosition = 19, SampleMask = 20,
        FragDepth = 22, WorkgroupId = 26, LocalInvocationId = 27, GlobalInvocationId = 28, LocalInvocationIndex = 29,
        SubgroupSize = 36, SubgroupLocalInvocationId = 41, VertexIndex = 42, InstanceIndex = 43, SubgroupEqMask = 4416,
        SubgroupLtMask = 4420, BaseVertex = 4424, BaseInstance = 4425, DrawIndex = 4426, PrimitiveShadingRateKHR = 4432,
        DeviceIndex = 4438, ViewIndex = 4440, ShadingRateKHR = 4444, FragStencilRefEXT = 5014, FullyCoveredEXT = 5264,
        BaryCoordKHR = 5286, BaryCoordNoPerspKHR = 5287, FragSizeEXT = 5292, FragInvocationCountEXT = 5293,
        PrimitivePointIndicesEXT = 5294, PrimitiveLineIndicesEXT = 5295, PrimitiveTriangleIndicesEXT = 5296,
        CullPrimitiveEXT = 5299, RayTmaxKHR = 5326,
    }
    Decoration {
        SpecId = 1, Block = 2, RowMajor = 4, ColMajor = 5, ArrayStride = 6, MatrixStride = 7, BuiltIn = 11,
        NoPerspective = 13, Flat = 14, Patch = 15, Centroid = 16, Sample = 17, Invariant = 18, Restrict = 19,
        Aliased = 20, Volatile = 21, Coherent = 23, NonWritable = 24, NonReadable = 25, Location = 30, Index = 32,
        Binding = 33, DescriptorSet = 34, Offset = 35, NoContraction = 42, InputAttachmentIndex = 43,
        PerPrimitiveEXT = 5271, PerVertexKHR = 5285, NonUniform = 5300, AliasedPointer = 5356,
    }
    Dim {
        Dim1D = 0, Dim2D = 1, Dim3D = 2, DimCube = 3, DimBuffer = 5, DimSubpassData = 6,
    }
    ExecutionMode {
        Invocations = 0, SpacingEqual = 1, SpacingFractionalEven = 2, SpacingFractionalOdd = 3, VertexOrderCw = 4,
        VertexOrderCcw = 5, OriginUpperLeft = 7, EarlyFragmentTests = 9, PointMode = 10, DepthReplacing = 12,
        DepthGreater = 14, DepthLess = 15, LocalSize = 17, InputPoints = 19, InputLines = 20, InputLinesAdjacency = 21,
        Triangles = 22, InputTrianglesAdjacency = 23, Quads = 24, Isolines = 25, OutputVertices = 26, OutputPoints = 27,
        OutputLineStrip = 28, OutputTriangleStrip = 29, LocalSizeId = 38, StencilRefReplacingEXT = 5027,
        QuadDerivativesKHR = 5088, RequireFullQuadsKHR = 5089, OutputLinesEXT = 5269, OutputPrimitivesEXT = 5270,
        DerivativeGroupQuadsKHR = 5289, DerivativeGroupLinearKHR = 5290, OutputTrianglesEXT = 5298,
        PixelInterlockOrderedEXT = 5366, Shader64BitIndexingEXT = 5427, MaximallyReconvergesKHR = 6023,
    }
    ExecutionModel {
        Vertex = 0, TessellationControl = 1, TessellationEvaluation = 2, Geometry = 3, Fragment = 4, GLCompute = 5,
        RayGenerationKHR = 5313, IntersectionKHR = 5314, AnyHitKHR = 5315, ClosestHitKHR = 5316, MissKHR = 5317,
        CallableKHR = 5318, TaskEXT = 5364, MeshEXT = 5365,
    }
    FPEncoding {
        BFloat16KHR = 0, Float8E4M3EXT = 4214, Float8E5M2EXT = 4215,
    }
    ImageFormat {
        Unknown = 0,
    }
    MemoryModel {
        GLSL450 = 1, Vulkan = 3,
    }
    Op {
        Undef = 1, SourceContinued = 2, Source = 3, Name = 5, MemberName = 6, String = 7, Line = 8, Extension = 10,
        ExtInstImport = 11, ExtInst = 12, MemoryModel = 14, EntryPoint = 15, ExecutionMode = 16, Capability = 17,
        TypeVoid = 19, TypeBool = 20, TypeInt = 21, TypeFloat = 22, TypeVector = 23, TypeMatrix = 24, TypeImage = 25,
        TypeSampler = 26, TypeSampledImage = 27, TypeArray = 28, TypeRuntimeArray = 29, TypeStruct = 30,
        TypePointer = 32, TypeFunction = 33, TypeForwardPointer = 39, ConstantTrue = 41, ConstantFalse = 42,
        Constant = 43, ConstantComposite = 44, ConstantNull = 46, SpecConstantTrue = 48, SpecConstantFalse = 49,
        SpecConstant = 50, SpecConstantComposite = 51, SpecConstantOp = 52, Function = 54, FunctionParameter = 55,
        FunctionEnd = 56, FunctionCall = 57, Variable = 59, ImageTexelPointer = 60, Load = 61, Store = 62,
        AccessChain = 65, PtrAccessChain = 67, ArrayLength = 68, Decorate = 71, MemberDecorate = 72,
        VectorExtractDynamic = 77, VectorShuffle = 79, CompositeConstruct = 80, CompositeExtract = 81, CopyObject = 83,
        Transpose = 84, SampledImage = 86, ImageSampleImplicitLod = 87, ImageSampleExplicitLod = 88,
        ImageSampleDrefImplicitLod = 89, ImageSampleDrefExplicitLod = 90, ImageFetch = 95, ImageGather = 96,
        ImageDrefGather = 97, ImageRead = 98, ImageWrite = 99, Image = 100, ImageQuerySizeLod = 103,
        ImageQuerySize = 104, ImageQueryLod = 105, ImageQueryLevels = 106, ImageQuerySamples = 107, ConvertFToU = 109,
        ConvertFToS = 110, ConvertSToF = 111, ConvertUToF = 112, UConvert = 113, SConvert = 114, FConvert = 115,
        ConvertPtrToU = 117, ConvertUToPtr = 120, Bitcast = 124, SNegate = 126, FNegate = 127, IAdd = 128, FAdd = 129,
        ISub = 130, FSub = 131, IMul = 132, FMul = 133, UDiv = 134, SDiv = 135, FDiv = 136, UMod = 137, SRem = 138,
        FRem = 140, VectorTimesScalar = 142, MatrixTimesScalar = 143, VectorTimesMatrix = 144, MatrixTimesVector = 145,
        MatrixTimesMatrix = 146, LogicalEqual = 164, LogicalNotEqual = 165, LogicalOr = 166,
        LogicalAnd = 167, LogicalNot = 168, Select = 169, IEqual = 170, INotEqual = 171, UGreaterThan = 172,
        SGreaterThan = 173, UGreaterThanEqual = 174, SGreaterThanEqual = 175, ULessThan = 176, SLessThan = 177,
        ULessThanEqual = 178, SLessThanEqual = 179, FOrdEqual = 180, FUnordNotEqual = 183, FOrdLessThan = 184,
        FOrdGreaterThan = 186, FOrdLessThanEqual = 188, FOrdGreaterThanEqual = 190, ShiftRightLogical = 194,
        ShiftRightArithmetic = 195, ShiftLeftLogical = 196, BitwiseOr = 197, BitwiseXor = 198, BitwiseAnd = 199,
        Not = 200, DPdx = 207, FwidthCoarse = 215, EmitVertex = 218, EndPrimitive = 219, ControlBarrier = 224,
        MemoryBarrier = 225, AtomicLoad = 227, AtomicStore = 228, AtomicExchange = 229, AtomicCompareExchange = 230,
        AtomicIAdd = 234, AtomicISub = 235, AtomicSMin = 236, AtomicUMin = 237, AtomicSMax = 238, AtomicUMax = 239,
        AtomicAnd = 240, AtomicOr = 241, AtomicXor = 242, LoopMerge = 246, SelectionMerge = 247, Label = 248,
        Branch = 249, BranchConditional = 250, Switch = 251, Kill = 252, Return = 253, ReturnValue = 254,
        Unreachable = 255, ImageSparseSampleImplicitLod = 305, ImageSparseSampleExplicitLod = 306,
        ImageSparseSampleDrefImplicitLod = 307, ImageSparseSampleDrefExplicitLod = 308, ImageSparseFetch = 313,
        ImageSparseGather = 314, ImageSparseDrefGather = 315, ImageSparseRead = 320, ExecutionModeId = 331,
        CopyLogical = 400, TerminateInvocation = 4416, ConvertUToAccelerationStructureKHR = 4447,
        IgnoreIntersectionKHR = 4448, TerminateRayKHR = 4449, TypeCooperativeMatrixKHR = 4456, TypeRayQueryKHR = 4472,
        TypeHitObjectNV = 5281, TypeVectorIdEXT = 5288, CooperativeMatrixConvertNV = 5293, EmitMeshTasksEXT = 5294,
        SetMeshOutputsEXT = 5295, TypeHitObjectEXT = 5313, TypeAccelerationStructureKHR = 5341,
        BeginInvocationInterlockEXT = 5364, TypeTensorLayoutNV = 5370, TypeTensorViewNV = 5371,
        CreateTensorLayoutNV = 5372, CreateTensorViewNV = 5377, DemoteToHelperInvocation = 5380, AtomicFMinEXT = 5614,
        AtomicFMaxEXT = 5615, AtomicFAddEXT = 6035,
    }
    Scope {
        Device = 1, Workgroup = 2, Subgroup = 3, Invocation = 4, QueueFamily = 5,
    }
    SourceLanguage {
        Slang = 11,
    }
    StorageClass {
        UniformConstant = 0, Input = 1, Uniform = 2, Output = 3, Workgroup = 4, Private = 6, Function = 7,
        PushConstant = 9, Image = 11, StorageBuffer = 12, CallableDataKHR = 5328, IncomingCallableDataKHR = 5329,
        RayPayloadKHR = 5338, HitAttributeKHR = 5339, IncomingRayPayloadKHR = 5342, ShaderRecordBufferKHR = 5343,
        PhysicalStorageBuffer = 5349, HitObjectAttributeNV = 5385, TaskPayloadWorkgroupEXT = 5402,
        HitObjectAttributeEXT = 5411,
    }
}

words! {
    flags_are_those_of_rspirv, |named| named.bits();
    FunctionControl {
        NONE = 0, DONT_INLINE = 2,
    }
    ImageOperands {
        NONE = 0, BIAS = 1, LOD = 2, GRAD = 4, CONST_OFFSET = 8, OFFSET = 16, CONST_OFFSETS = 32, SAMPLE = 64,
        MIN_LOD = 128, MAKE_TEXEL_AVAILABLE = 256, MAKE_TEXEL_VISIBLE = 512, NON_PRIVATE_TEXEL = 1024,
        VOLATILE_TEXEL = 2048,
    }
    LoopControl {
        NONE = 0, UNROLL = 1, DONT_UNROLL = 2,
    }
    MemoryAccess {
        NONE = 0, VOLATILE = 1, ALIGNED = 2, MAKE_POINTER_AVAILABLE = 8, MAKE_POINTER_VISIBLE = 16,
        NON_PRIVATE_POINTER = 32,
    }
    MemorySemantics {
        RELAXED = 0, ACQUIRE_RELEASE = 8, UNIFORM_MEMORY = 64, WORKGROUP_MEMORY = 256, IMAGE_MEMORY = 2048,
        OUTPUT_MEMORY = 4096, MAKE_AVAILABLE = 8192, MAKE_VISIBLE = 16384,
    }
    SelectionControl {
        NONE = 0, FLATTEN = 1, DONT_FLATTEN = 2,
    }
}

macro_rules! combinable {
    ($($kind:ident)*) => {$(
        impl $kind {
            /// Adds `flags` if they are wanted.
            pub fn add_if(&mut self, flags: Self, are_wanted: bool) {
                self.word |= if are_wanted { flags.word } else { 0 };
            }
        }

        impl BitOr for $kind {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self { word: self.word | other.word }
            }
        }

        impl BitOrAssign for $kind {
            fn bitor_assign(&mut self, other: Self) {
                self.word |= other.word;
            }
        }
    )*};
}
combinable!(ImageOperands MemoryAccess MemorySemantics);

impl ImageOperands {
    pub fn intersects(self, other: Self) -> bool {
        self.word & other.word != 0
    }
}
