//! What no header can refuse: code that C++ takes, but that Apple's compiler or its devices get wrong.

use super::interface::{entries, words};
use crate::Outcome;

/// With fast math these give a NaN, or are worked out as if there were none.
const UNSAFE_WHEN_FAST: [&str; 7] = ["tanh", "sinh", "cosh", "atan2", "isnan", "isinf", "isfinite"];

pub fn check(source: &str) -> Outcome {
    let words = words(source);
    let has = |run: &[&str]| words.windows(run.len()).any(|found| found == run);
    let is_called_plainly = |name: &str| {
        let mut calls = words.windows(3).filter(|three| three[1..] == [name, "("]);
        let is_own = |before: &str| before.starts_with(char::is_alphabetic) && before != "return";
        !calls.clone().any(|three| is_own(three[0])) && calls.any(|three| three[0] != ":")
    };
    if let Some(name) = UNSAFE_WHEN_FAST.into_iter().find(|name| is_called_plainly(name)) {
        return Err(format!("`{name}` is wrong with fast math"));
    }

    let params = Vec::from_iter(entries(source).into_iter().flat_map(|entry| entry.params));
    let sends_payload = params.iter().any(|param| param.ty.starts_with("object_data"));
    // A mesh shader has barriers of its own.
    if sends_payload && !has(&["mesh", "]"]) && has(&["mem_threadgroup"]) && !has(&["mem_object_data"]) {
        return Err("no barrier orders the task's payload".into());
    }
    let reads_only_written = params.iter().all(|it| !it.ty.contains("texture") || it.ty.contains("read_write"));
    if has(&["read_write"])
        && reads_only_written
        && has(&[".", "write"])
        && has(&[".", "read"])
        && !has(&[".", "fence"])
    {
        return Err("a texture is written and read with no fence".into());
    }

    let aliases = words.windows(4).filter(|four| four[0] == "using" && four[2..] == ["=", "device"]);
    match aliases.map(|four| four[1]).find(|alias| has(&[alias, "*"])) {
        Some(pointer) => Err(format!("a buffer cannot hold a pointer to `{pointer}`")),
        None => Ok(()),
    }
}
