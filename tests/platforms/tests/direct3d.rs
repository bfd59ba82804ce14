//! DXC holds each root signature to the shaders of its pipeline, and tells what a vertex shader takes.

use slang_platform_tests::support::{RootKind, RootSignature};
use slang_platform_tests::{draw, kernels};
use slang_tests::{Outcome, Stage, dxc};

/// The container that DXC makes.
fn compile(code: &str, name: &str, stage: Stage, root_signature: &str) -> Outcome<Vec<u8>> {
    let code = code.replacen("[shader(", &format!("[RootSignature({root_signature:?})]\n[shader("), 1);
    dxc::to_container(&code, name, stage)
}

/// The words of one part of a container, and its bytes.
fn part<'a>(container: &'a [u8], name: &[u8; 4]) -> (Vec<u32>, &'a [u8]) {
    let header = slang_tests::tools::words(container);
    let mut starts = header[8..][..header[7] as usize].iter().map(|&start| start as usize);
    let start = starts.find(|&start| container[start..].starts_with(name)).expect("the part");
    let bytes = &container[start + 8..][..header[start / 4 + 1] as usize];
    (slang_tests::tools::words(bytes), bytes)
}

/// Holds the plain data to what DXC has made of the text.
fn assert_serialized_as(signature: RootSignature, container: &[u8]) {
    let (words, _) = part(container, b"RTS0");
    assert_eq!([words[1] as usize, words[5] as usize], [signature.parameters.len(), signature.flags as usize]);
    for (parameter, header) in signature.parameters.iter().zip(words[words[2] as usize / 4..].chunks(3)) {
        assert_eq!(header[1], parameter.visibility);
        let (body, first) = (&words[header[2] as usize / 4..], parameter.ranges[0].first);
        match parameter.kind {
            RootKind::Constants { words } => {
                assert_eq!((header[0], &body[..3]), (1, &[first.index, first.space, words][..]))
            }
            RootKind::ConstantBuffer => assert_eq!((header[0], &body[..2]), (2, &[first.index, first.space][..])),
            RootKind::Table => {
                assert_eq!([header[0], body[0]], [0, parameter.ranges.len() as u32]);
                for (range, found) in parameter.ranges.iter().zip(words[body[1] as usize / 4..].chunks(6)) {
                    let class = "tubs".find(range.first.class).unwrap() as u32;
                    assert_eq!(
                        found[..4],
                        [class, range.count.unwrap_or(u32::MAX), range.first.index, range.first.space]
                    );
                }
            }
        }
    }
}

#[test]
fn each_stage_fits_the_root_signature_of_its_pipeline() {
    let stages = [
        (draw::place::HLSL, draw::place::NAME, Stage::Vertex, draw::paint::ROOT_SIGNATURE),
        (draw::paint::HLSL, draw::paint::NAME, Stage::Fragment, draw::paint::ROOT_SIGNATURE),
        (kernels::gather::HLSL, kernels::gather::NAME, Stage::Compute, kernels::gather::ROOT_SIGNATURE),
        (kernels::probe::HLSL, kernels::probe::NAME, Stage::Compute, kernels::probe::ROOT_SIGNATURE),
    ];
    for (code, name, stage, signature) in stages {
        assert_serialized_as(signature, &compile(code, name, stage, signature.hlsl).unwrap());
    }
    let of_vertices_alone = draw::place::ROOT_SIGNATURE.hlsl;
    assert!(compile(draw::paint::HLSL, draw::paint::NAME, Stage::Fragment, of_vertices_alone).is_err());
}

#[test]
fn a_root_signature_has_only_what_is_used_and_fits_in_its_words() {
    let ranges = draw::paint::ROOT_SIGNATURE.parameters.iter().flat_map(|parameter| parameter.ranges);
    assert!(ranges.clone().any(|range| range.name == "decals") && !ranges.clone().any(|range| range.name == "unused"));
    let kinds = |signature: RootSignature| Vec::from_iter(signature.parameters.iter().map(|parameter| parameter.kind));
    assert!(kinds(draw::paint::ROOT_SIGNATURE).contains(&RootKind::Constants { words: 8 }));
    assert!(kinds(kernels::gather::ROOT_SIGNATURE).contains(&RootKind::ConstantBuffer));
}

#[test]
fn the_input_layout_has_each_register_that_the_vertex_shader_takes() {
    let container = dxc::to_container(draw::place::HLSL, draw::place::NAME, Stage::Vertex).unwrap();
    let (words, bytes) = part(&container, b"ISG1");
    let describe = |element: &[u32]| {
        let name = std::ffi::CStr::from_bytes_until_nul(&bytes[element[1] as usize..]).unwrap();
        (name, element[2], (element[6] & 15).count_ones())
    };
    let taken = Vec::from_iter(words[2..].chunks(8).take(words[0] as usize).map(describe));
    // Each `DXGI_FORMAT` that the shader has, and its channels.
    let channels = |format| [(6, 3), (28, 4), (17, 2), (2, 4), (37, 2)].iter().find(|it| it.0 == format).unwrap().1;
    let given = draw::place::INPUT_LAYOUT.iter().map(|it| (it.semantic, it.semantic_index, channels(it.format)));
    assert_eq!(taken, Vec::from_iter(given));
    let places = draw::place::INPUT_LAYOUT.iter().map(|it| (it.slot, it.is_per_instance));
    assert_eq!(Vec::from_iter(places), [&[(0, false); 3][..], &[(1, true); 4]].concat());
}
