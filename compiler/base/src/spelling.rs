//! Finds the name that the user probably meant.

use crate::lists::*;

/// The candidate nearest to `wanted`, if any is near enough to be a slip. Ties go to the first in alphabetical order.
pub fn closest_name<'a>(wanted: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let allowed = (wanted.len() + 1) / 3;
    candidates
        .into_iter()
        .filter(|candidate| *candidate != wanted && candidate.len().abs_diff(wanted.len()) <= allowed)
        .map(|candidate| (edit_distance(wanted.as_bytes(), candidate.as_bytes()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Insertions, deletions, replacements and swaps of neighbours. A change of case is free.
fn edit_distance(left: &[u8], right: &[u8]) -> usize {
    let mut older = vec![0; right.len() + 1];
    let mut previous: Vec<usize> = (0..=right.len()).into_vec();
    let mut current = older.clone();
    for (i, a) in left.iter().enumerate() {
        current[0] = i + 1;
        for (j, b) in right.iter().enumerate() {
            let replace = previous[j] + usize::from(!a.eq_ignore_ascii_case(b));
            current[j + 1] = replace.min(previous[j + 1] + 1).min(current[j] + 1);
            if i > 0 && j > 0 && *a == right[j - 1] && *b == left[i - 1] {
                current[j + 1] = current[j + 1].min(older[j - 1] + 1);
            }
        }
        std::mem::swap(&mut older, &mut previous);
        std::mem::swap(&mut previous, &mut current);
    }
    previous[right.len()]
}

#[cfg(test)]
mod tests {
    use super::closest_name;

    #[test]
    fn only_near_misses_are_suggested() {
        let names = ["normal", "color", "Camera"];
        assert_eq!(closest_name("nromal", names), Some("normal"));
        assert_eq!(closest_name("camera", names), Some("Camera"));
        assert_eq!(closest_name("depth", names), None);
    }
}
