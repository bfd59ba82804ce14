//! Makes one small change to a shader, of the kinds that a slip of the hand or of the mind makes.
//!
//! Most mutants still parse, so they reach the mismatches that changing bytes seldom does.

use crate::Random;
use std::collections::HashMap;
use std::sync::LazyLock;

/// Words that can stand in each other's place. A word of the shader is swapped for another of its family.
const FAMILIES: &[&str] = &[
    "float int uint bool half double int16_t uint16_t int64_t uint64_t uint8_t float2 float3 float4 int2 uint3 uint4 \
     bool3 half4 double2 int64_t2 float2x2 float3x4 float4x4 int2x2 float1 float1x3 void",
    "StructuredBuffer RWStructuredBuffer AppendStructuredBuffer ConsumeStructuredBuffer RasterizerOrderedStructuredBuffer \
     ConstantBuffer ParameterBlock Buffer RWBuffer Ptr Optional DescriptorHandle Atomic",
    "Texture1D Texture2D Texture3D TextureCube Texture2DArray TextureCubeArray Texture2DMS RWTexture1D RWTexture2D \
     RWTexture3D RWTexture2DArray WTexture2D Sampler2D DepthTexture2D",
    "SamplerState SamplerComparisonState ByteAddressBuffer RWByteAddressBuffer RaytracingAccelerationStructure",
    "in out inout __ref uniform const static groupshared nointerpolation precise row_major globallycoherent",
    "SV_Position SV_Target SV_Target1 SV_Depth SV_VertexID SV_InstanceID SV_PrimitiveID SV_DispatchThreadID SV_GroupID \
     SV_GroupIndex SV_GroupThreadID SV_IsFrontFace SV_SampleIndex SV_Coverage SV_ClipDistance SV_RenderTargetArrayIndex \
     SV_TessFactor SV_DomainLocation POSITION COLOR TEXCOORD0",
    "break continue return discard",
    "+ - * / % & | ^ < >",
    "0 1 2 3 4 5 16 31 32 64 255 1024 65536 0x7fffffff 0xffffffff",
];

/// Words that are put before a name.
const QUALIFIERS: &[&str] = &[
    "static",
    "const",
    "uniform",
    "groupshared",
    "in",
    "out",
    "inout",
    "nointerpolation",
    "sample",
    "precise",
    "row_major",
    "no_diff",
    "[vk::location(1)]",
    "[vk::binding(0)]",
    "[vk::push_constant]",
    "[vk::constant_id(0)]",
    "[ForceInline]",
    "[noinline]",
    "[mutating]",
    "[Differentiable]",
    "[unroll]",
    "[ForceUnroll]",
    "-",
    "&",
];

/// Words that are put after a name.
const SUFFIXES: &[&str] = &["[2]", "[]", "[0]", ".x", ".xy", "*"];

fn family_of(word: &str) -> Option<&'static &'static str> {
    static BY_WORD: LazyLock<HashMap<&str, &&str>> = LazyLock::new(|| {
        FAMILIES.iter().flat_map(|family| family.split_whitespace().map(move |it| (it, family))).collect()
    });
    BY_WORD.get(word).copied()
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Words, and each other character alone. Comments are left out.
fn pieces(text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    for line in text.lines() {
        let mut rest = line.split("//").next().unwrap_or(line);
        while let Some(first) = rest.chars().next() {
            let length = if is_in_word(first) {
                rest.find(|it| !is_in_word(it)).unwrap_or(rest.len())
            } else {
                first.len_utf8()
            };
            pieces.push(&rest[..length]);
            rest = &rest[length..];
        }
        pieces.push("\n");
    }
    pieces
}

/// `text` with one change. Each line keeps its number.
pub fn mutant(text: &str, random: &mut Random) -> String {
    let mut pieces: Vec<String> = pieces(text).into_iter().map(str::to_owned).collect();
    let positions = |test: &dyn Fn(&str) -> bool| (0..pieces.len()).filter(|&at| test(&pieces[at])).collect::<Vec<_>>();
    let words = positions(&|piece| piece.starts_with(is_in_word));
    let types = positions(&|piece| piece.starts_with(char::is_uppercase) || family_of(piece) == FAMILIES.first());
    let members = positions(&|piece| family_of(piece).is_some());
    if words.is_empty() || types.is_empty() || members.is_empty() {
        return pieces.concat();
    }
    let (word, ty, member) = (*random.pick(&words), *random.pick(&types), *random.pick(&members));
    match random.below(12) {
        0..5 => {
            let family: Vec<_> = family_of(&pieces[member]).into_iter().flat_map(|it| it.split_whitespace()).collect();
            let (old, new) = (pieces[member].clone(), *random.pick(&family));
            // Changing a type everywhere keeps more programs well typed.
            let is_everywhere = types.contains(&member) && random.below(2) == 0;
            for (at, piece) in pieces.iter_mut().enumerate() {
                if at == member || is_everywhere && *piece == old {
                    *piece = new.into();
                }
            }
        }
        5 => pieces[ty] = pieces[*random.pick(&types)].clone(),
        6 => pieces[word] = pieces[*random.pick(&words)].clone(),
        7 | 8 => pieces[ty] = format!("{} {}", random.pick(QUALIFIERS), pieces[ty]),
        9 => pieces[word] += SUFFIXES[random.below(SUFFIXES.len())],
        change => {
            let start = pieces[..word].iter().rposition(|piece| piece == "\n").map_or(0, |at| at + 1);
            let end = word + pieces[word..].iter().position(|piece| piece == "\n").unwrap_or(0);
            let line = pieces[start..end].concat();
            pieces.splice(start..end, (change == 10).then(|| line.repeat(2)));
        }
    }
    pieces.concat()
}

/// What a slip puts in the place of a word.
const STRAY_WORDS: &[&str] =
    &["0", "1.5", "true", "\"text\"", "none", "nullptr", "this", "This", "void", "{}", "()", "-1", "2u", "int(1)"];

/// Words that start or qualify a declaration.
const KEYWORDS: &str = "struct interface enum extension namespace typedef typealias associatedtype let var func property \
     public private internal extern export override static const __constref [nonmutating] each expand try defer dyn";

/// `text` with one change that is less careful than a [`mutant`]'s: a token is lost, doubled, moved or replaced.
pub fn slip(text: &str, random: &mut Random) -> String {
    let mut pieces: Vec<String> = pieces(text).into_iter().map(str::to_owned).collect();
    let tokens: Vec<usize> = (0..pieces.len()).filter(|&at| !pieces[at].trim().is_empty()).collect();
    let words: Vec<usize> = tokens.iter().copied().filter(|&at| pieces[at].starts_with(is_in_word)).collect();
    if words.len() < 2 {
        return pieces.concat();
    }
    let token = *random.pick(&tokens);
    let position = random.below(words.len() - 1);
    let (word, next_word) = (words[position], words[position + 1]);
    let keywords: Vec<&str> = KEYWORDS.split_whitespace().collect();
    match random.below(7) {
        0 => pieces[token].clear(),
        1 => pieces[word].clear(),
        2 => pieces[token] = format!("{0} {0}", pieces[token]),
        3 => pieces.swap(word, next_word),
        4 => pieces[word] = (*random.pick(STRAY_WORDS)).into(),
        _ => {
            let start = pieces[..word].iter().rposition(|piece| piece == "\n").map_or(0, |at| at + 1);
            pieces[start] = format!("{} {}", random.pick(&keywords), pieces[start]);
        }
    }
    pieces.concat()
}

/// Whether a shader spells some instructions itself. The compiler does not answer for those.
pub fn spells_instructions(text: &str) -> bool {
    ["spirv_asm", "__intrinsic_asm", "__target_intrinsic", "__intrinsic_op", "spirv_instruction"]
        .iter()
        .any(|it| text.contains(it))
}

/// Whether the compiler's message is about a fault of its own.
pub fn is_crash(message: &str) -> bool {
    message.contains("internal error") || message.contains("invalid IR")
}
