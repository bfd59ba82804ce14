//! Sorting that compiles quickly: the standard algorithm is instantiated once, for positions, and not for each use.

use std::cmp::Ordering;

/// As `slice::sort_by`, and so stable.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() > 1 {
        let order = sorted_positions(items.len(), &|left, right| compare(&items[left], &items[right]));
        arrange(order, &mut |left, right| items.swap(left, right));
    }
}

pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |left, right| key(left).cmp(&key(right)));
}

pub fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

/// Empty if they are in order already, as most are.
fn sorted_positions(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut ordered = 1;
    while ordered < count && compare(ordered - 1, ordered).is_le() {
        ordered += 1;
    }
    if ordered == count {
        return Vec::new();
    }
    let mut positions: Vec<_> = (0..count).collect();
    positions.sort_by(|&left, &right| compare(left, right));
    positions
}

/// Brings the item from `order[at]` to each `at`, one cycle of the permutation at a time.
fn arrange(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut at = start;
        while order[at] != start {
            let from = std::mem::replace(&mut order[at], at);
            if from == at {
                break;
            }
            swap(at, from);
            at = from;
        }
        order[at] = at;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_standard_sort() {
        for count in 0..60 {
            let mut ours: Vec<_> = (0..count).map(|at| (at * at * 7 % 11, at)).collect();
            let mut theirs = ours.clone();
            super::sort_by_key(&mut ours, |item| item.0);
            theirs.sort_by_key(|item| item.0);
            assert_eq!(ours, theirs);
        }
    }
}
