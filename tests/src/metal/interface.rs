//! Reads the signatures of Metal's entry points, and holds their attributes against the specification's tables.

use super::tokens;
use crate::Outcome;

/// A parameter or a field.
#[derive(Debug)]
pub struct Declaration {
    /// Its words and marks, separated by spaces.
    pub ty: String,
    /// Each with its arguments, as in `buffer(0)`.
    pub attributes: Vec<String>,
}

pub struct Entry {
    pub stage: String,
    pub name: String,
    result: String,
    pub params: Vec<Declaration>,
}

const GRID: &str = "kernel object mesh";
const INDEX: &str = "uint ushort";
const POSITION: &str = "uint uint2 uint3 ushort ushort2 ushort3";

/// An attribute, the stages that take it as an input, those that take it as an output, and its types.
const BUILTINS: [(&str, &str, &str, &str); 33] = [
    ("thread_position_in_grid", GRID, "", POSITION),
    ("thread_position_in_threadgroup", GRID, "", POSITION),
    ("threadgroup_position_in_grid", GRID, "", POSITION),
    ("threadgroups_per_grid", GRID, "", POSITION),
    ("threads_per_threadgroup", GRID, "", POSITION),
    ("thread_index_in_threadgroup", GRID, "", INDEX),
    ("simdgroup_index_in_threadgroup", GRID, "", INDEX),
    ("simdgroups_per_threadgroup", GRID, "", INDEX),
    ("thread_index_in_simdgroup", "kernel object mesh fragment", "", INDEX),
    ("threads_per_simdgroup", "kernel object mesh fragment", "", INDEX),
    ("thread_index_in_quadgroup", "kernel object mesh fragment", "", INDEX),
    ("vertex_id", "vertex", "", INDEX),
    ("instance_id", "vertex", "", INDEX),
    ("base_vertex", "vertex", "", INDEX),
    ("base_instance", "vertex", "", INDEX),
    ("amplification_id", "vertex fragment object mesh", "", INDEX),
    ("position", "fragment", "vertex mesh", "float4"),
    ("invariant", "", "vertex mesh", "float4"),
    ("point_size", "", "vertex mesh", "float"),
    ("clip_distance", "", "vertex mesh", "float"),
    ("point_coord", "fragment", "", "float2"),
    ("front_facing", "fragment", "", "bool"),
    ("sample_id", "fragment", "", "uint"),
    ("sample_mask", "fragment", "fragment", "uint"),
    ("primitive_id", "fragment", "mesh", "uint"),
    ("primitive_culled", "", "mesh", "bool"),
    ("barycentric_coord", "fragment", "", "float float2 float3"),
    ("render_target_array_index", "fragment", "vertex mesh", "uchar ushort uint"),
    ("viewport_array_index", "fragment", "vertex mesh", "uchar ushort uint"),
    ("depth", "", "fragment", "float"),
    ("stencil", "", "fragment", "uint"),
    ("color", "fragment", "fragment", "*"),
    ("index", "", "fragment", "*"),
];

pub fn words(source: &str) -> Vec<&str> {
    let lines = source.lines().filter(|line| !line.starts_with('#'));
    lines
        .flat_map(|line| tokens(line.split("//").next().unwrap_or(line)))
        .filter(|word| !word.trim().is_empty())
        .collect()
}

/// Splits at each `separator` outside brackets, up to the bracket that closes the list.
fn split<'a>(words: &'a [&'a str], separator: &str) -> Vec<&'a [&'a str]> {
    let (mut items, mut depth, mut start, mut end) = (Vec::new(), 0, 0, words.len());
    for (index, &word) in words.iter().enumerate() {
        match word {
            "(" | "[" | "<" | "{" => depth += 1,
            ")" | "]" | ">" | "}" if depth == 0 => {
                end = index;
                break;
            }
            ")" | "]" | ">" | "}" => depth -= 1,
            _ if word == separator && depth == 0 => items.push(&words[std::mem::replace(&mut start, index + 1)..index]),
            _ => {}
        }
    }
    items.push(&words[start..end]);
    items.retain(|item| !item.is_empty());
    items
}

fn declaration(words: &[&str]) -> Declaration {
    let starts: Vec<usize> = (0..words.len()).filter(|&at| words[at..].starts_with(&["[", "["])).collect();
    let attributes = starts.iter().flat_map(|&at| split(&words[at + 2..], ",")).map(|it| it.concat()).collect();
    let name = starts.first().unwrap_or(&words.len()).saturating_sub(1);
    Declaration { ty: words[..name].join(" "), attributes }
}

fn fields(words: &[&str], name: &str) -> Option<Vec<Declaration>> {
    let start = words.windows(3).position(|three| three == ["struct", name, "{"])?;
    Some(split(&words[start + 3..], ";").into_iter().map(declaration).collect())
}

pub fn entries(source: &str) -> Vec<Entry> {
    let words = words(source);
    let entry = |at: usize| {
        let ["[", "[", stage @ ("kernel" | "vertex" | "fragment" | "object" | "mesh"), "]", "]", rest @ ..] =
            &words[at..]
        else {
            return None;
        };
        let open = rest.iter().position(|&word| word == "(")?;
        let params = split(&rest[open + 1..], ",").into_iter().map(declaration).collect();
        Some(Entry {
            stage: stage.to_string(),
            name: rest[open - 1].to_owned(),
            result: rest[..open - 1].concat(),
            params,
        })
    };
    (0..words.len()).filter_map(entry).collect()
}

pub fn check(source: &str) -> Outcome {
    let words = words(source);
    check_pointers(&words)?;
    let entries = entries(source);
    if entries.is_empty() {
        return Err("there is no entry point".into());
    }
    for entry in entries {
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        if entry.name == "main" || GRID.contains(&entry.stage) && entry.result != "void" {
            return Err(format!("`{}` cannot have this name or result", entry.name));
        }
        for param in entry.params {
            if param.attributes == ["stage_in"] {
                inputs.extend(
                    fields(&words, &param.ty).ok_or("`stage_in` needs a struct")?.into_iter().map(|it| (it, true)),
                );
            } else if let Some((_, arguments)) = param.ty.split_once("mesh < ") {
                outputs.extend(arguments.split(" , ").take(2).filter_map(|name| fields(&words, name)).flatten());
            } else if !param.ty.ends_with("mesh_grid_properties") {
                inputs.push((param, false));
            }
        }
        outputs.extend(fields(&words, &entry.result).into_iter().flatten());
        let has_position = outputs.iter().any(|output| output.attributes.iter().any(|it| it == "position"));
        if matches!(&entry.stage[..], "vertex" | "mesh") && !outputs.is_empty() && !has_position {
            return Err("a vertex needs a position".into());
        }
        let mut taken = Vec::new();
        let all =
            inputs.iter().map(|(it, is_field)| (it, false, *is_field)).chain(outputs.iter().map(|it| (it, true, true)));
        for (declaration, is_output, is_field) in all {
            if !is_allowed(&entry.stage, declaration, is_output, is_field) {
                return Err(format!("a {} function cannot have {declaration:?}", entry.stage));
            }
            let has_index = |attribute: &&String| attribute.starts_with("index(");
            let key = (is_output, declaration.attributes.first(), declaration.attributes.iter().find(has_index));
            if key.1.is_some() && taken.contains(&key) {
                return Err(format!("two declarations have the attribute of {declaration:?}"));
            }
            taken.push(key);
        }
    }
    Ok(())
}

fn is_allowed(stage: &str, declaration: &Declaration, is_output: bool, is_field: bool) -> bool {
    let (ty, has) = (declaration.ty.as_str(), |list: &str, word: &str| list.split(' ').any(|it| it == word));
    let scalar = ty.trim_end_matches(['2', '3', '4']);
    let is_number = has("float half int uint short ushort char uchar", scalar);
    let is_pointer = ty.ends_with(['*', '&']);
    let allows = |attribute: &String| match attribute.split('(').next().unwrap_or("") {
        "buffer" => {
            !is_field
                && (is_pointer && (has(ty, "device") || has(ty, "constant")) || ty.contains("acceleration_structure"))
        }
        "texture" => !is_field && (ty.contains("texture") || ty.contains("depth")),
        "sampler" => !is_field && has(ty, "sampler"),
        "raster_order_group" => !is_field,
        "payload" => has("object mesh", stage) && is_pointer && has(ty, "object_data"),
        "attribute" => stage == "vertex" && is_field && !is_output && is_number,
        "user" => is_field && is_number && (stage == "fragment") != is_output && (is_output || stage == "fragment"),
        word if word == "flat" || word.ends_with("_perspective") => stage != "kernel",
        word => BUILTINS.iter().any(|&(name, inputs, outputs, types)| {
            name == word
                && has(if is_output { outputs } else { inputs }, stage)
                && (has(types, ty) || types == "*" && is_number)
        }),
    };
    let is_unmarked_varying =
        is_field && is_number && (stage == "fragment") != is_output && (is_output || stage == "fragment");
    // A resource without an index takes the first that is free.
    let is_unmarked_resource = ["buffer", "texture", "sampler"].iter().any(|class| allows(&class.to_string()));
    declaration.attributes.iter().all(allows)
        && (is_unmarked_varying || is_unmarked_resource || !declaration.attributes.is_empty())
}

/// Every pointer and reference must name its address space, which clang would take as generic.
fn check_pointers(words: &[&str]) -> Outcome {
    const SPACES: [&str; 5] = ["device", "constant", "thread", "threadgroup", "object_data"];
    let is_type = |word: &str| {
        let scalar = word.trim_end_matches(['2', '3', '4', 'x']);
        ["bool", "int", "uint", "half", "float"].contains(&scalar)
            || words.windows(2).any(|pair| pair == ["struct", word])
    };
    for at in (1..words.len()).filter(|&at| matches!(words[at], "*" | "&") && is_type(words[at - 1])) {
        let before = words[..at - 1].iter().rev().take_while(|word| word.starts_with(char::is_alphabetic));
        let is_member = at > 1 && matches!(words[at - 2], "." | ">");
        if !is_member && !before.clone().any(|word| SPACES.contains(word)) {
            return Err(format!("a pointer or reference to `{}` has no address space", words[at - 1]));
        }
    }
    Ok(())
}
