//! The words that mean something to the parser, found once as each name is lexed.

use std::sync::OnceLock;

use slang_base::Symbol;

use crate::ast::ModifierKind;

macro_rules! words {
    (
        keywords { $($keyword:ident $($keyword_text:literal)+)* }
        modifiers { $($modifier:ident $($modifier_text:literal)+)* }
        contextual_modifiers { $($contextual:ident $($contextual_text:literal)+)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Word { Plain, $($keyword,)* $($modifier,)* $($contextual,)* }

        const SPELLINGS: &[(&str, Word)] = &[
            $($(($keyword_text, Word::$keyword),)+)*
            $($(($modifier_text, Word::$modifier),)+)*
            $($(($contextual_text, Word::$contextual),)+)*
        ];

        impl Word {
            pub fn modifier(self) -> Option<ModifierKind> {
                match self {
                    $(Self::$modifier => Some(ModifierKind::$modifier),)*
                    $(Self::$contextual => Some(ModifierKind::$contextual),)*
                    _ => None,
                }
            }

            /// Whether this modifier is also in common use as the name of a type or variable.
            pub fn is_contextual_modifier(self) -> bool {
                matches!(self, $(Self::$contextual)|*)
            }
        }
    };
}

words! {
    keywords {
        Struct "struct" Class "class" Interface "interface" Enum "enum" Extension "extension" "__extension"
        Typedef "typedef" TypeAlias "typealias" AssociatedType "associatedtype" TypeParam "type_param"
        ValueParam "__generic_value_param" Namespace "namespace" Using "using" Import "import" "__import"
        Include "__include" Module "module" Implementing "implementing" CBuffer "cbuffer" TBuffer "tbuffer"
        StaticAssert "static_assert" RequireCapabilityDecl "__require_capability" AttributeSyntax "attribute_syntax"
        Constraint "__constraint" Generic "__generic" Init "__init" Subscript "__subscript" Property "property"
        Func "func" Let "let" Var "var" Operator "operator" Throws "throws" Where "where" Layout "layout"
        ModifierWithArguments "__target_intrinsic" "__specialized_for_target" "__glsl_extension" "__glsl_version"
            "__spirv_version" "__wgsl_extension" "__cuda_sm_version" "__intrinsic_op" "__implicit_conversion"
            "__builtin_type" "__magic_type" "__intrinsic_type" "__attributeTarget"
        If "if" Else "else" For "for" While "while" Do "do" Switch "switch" Case "case" Default "default"
        Break "break" Continue "continue" Return "return" Discard "discard" Defer "defer" Throw "throw" Catch "catch"
        TargetSwitch "__target_switch" StageSwitch "__stage_switch" IntrinsicAsm "__intrinsic_asm"
        RequireCapability "__requireCapability"
        True "true" False "false" None "none" NullPtr "nullptr" This "this" ThisType "This" Is "is" As "as" New "new"
        SizeOf "sizeof" AlignOf "alignof" CountOf "countof" FwdDiff "fwd_diff" "__fwd_diff"
        BwdDiff "bwd_diff" "__bwd_diff" DispatchKernel "__dispatch_kernel" Try "try" Each "each" Expand "expand"
        IgnoredBlock "__ignored_block" TransparentBlock "__transparent_block" "__file_decl"
        FuncType "functype" SpirvAsm "spirv_asm"
    }
    modifiers {
        In "in" Out "out" InOut "inout" Ref "__ref" ConstRef "__constref" Const "const" ConstExpr "constexpr"
        Static "static" Uniform "uniform" DynamicUniform "dynamic_uniform" GroupShared "groupshared"
        Volatile "volatile" Precise "precise" Inline "inline" Extern "extern" Export "export" ExternCpp "__extern_cpp"
        Global "__global" Exported "__exported" Public "public" Internal "internal" Private "private"
        Override "override" Prefix "__prefix" Postfix "__postfix" RowMajor "row_major" ColumnMajor "column_major"
        Unorm "unorm" Snorm "snorm" NoDiff "no_diff"
    }
    contextual_modifiers {
        Shared "shared" Dyn "dyn" Some "some" NoInterpolation "nointerpolation" "flat" NoPerspective "noperspective"
        Linear "linear" Centroid "centroid" Sample "sample" PerVertex "pervertex"
        Coherent "globallycoherent" "coherent" ReadOnly "readonly" WriteOnly "writeonly" Restrict "restrict"
        Point "point" Line "line" Triangle "triangle" LineAdj "lineadj" TriangleAdj "triangleadj"
        Vertices "vertices" Indices "indices" Primitives "primitives" Payload "payload"
        Precision "lowp" "mediump" "highp"
    }
}

const SLOTS: usize = 1024;

/// An open-addressed table from a symbol's hash to its word.
pub struct WordTable([Option<(Symbol, Word)>; SLOTS]);

impl WordTable {
    pub fn get() -> &'static Self {
        static TABLE: OnceLock<WordTable> = OnceLock::new();
        TABLE.get_or_init(|| {
            let mut table = Self([None; SLOTS]);
            for &(text, word) in SPELLINGS {
                let symbol = Symbol::new(text);
                table.0[table.slot(symbol)] = Some((symbol, word));
            }
            table
        })
    }

    #[inline(always)]
    fn slot(&self, symbol: Symbol) -> usize {
        let mut slot = symbol.hash_code() as usize % SLOTS;
        while matches!(self.0[slot], Some((other, _)) if other != symbol) {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }

    pub fn word(&self, symbol: Symbol) -> Word {
        match self.0[self.slot(symbol)] {
            Some((_, word)) => word,
            None => Word::Plain,
        }
    }
}

/// Every keyword and modifier. Most may be used as names too.
pub fn keywords() -> impl Iterator<Item = &'static str> {
    SPELLINGS.iter().map(|row| row.0)
}
