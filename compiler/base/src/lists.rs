//! Ways to make and search a list that compile quickly, and run quickly unoptimised.
//!
//! Each `.map(..).collect()` has rustc instantiate some fifteen functions, each `extend` ten and each `map` of an array
//! as many. Together they were a tenth of a user's first build. Each method here is one function.

#![allow(clippy::while_let_on_iterator, reason = "`for` instantiates `into_iter` as well")]

/// Each stands for an adapter and `collect`.
pub trait IntoVec: Iterator + Sized {
    fn into_vec(mut self) -> Vec<Self::Item> {
        let mut list = Vec::new();
        while let Some(item) = self.next() {
            list.push(item);
        }
        list
    }

    fn mapped<T>(mut self, mut map: impl FnMut(Self::Item) -> T) -> Vec<T> {
        let mut list = Vec::with_capacity(self.size_hint().0);
        while let Some(item) = self.next() {
            list.push(map(item));
        }
        list
    }

    /// Stops at the first `None`.
    fn try_mapped<T>(mut self, mut map: impl FnMut(Self::Item) -> Option<T>) -> Option<Vec<T>> {
        let mut list = Vec::new();
        while let Some(item) = self.next() {
            list.push(map(item)?);
        }
        Some(list)
    }

    fn filtered(mut self, mut keep: impl FnMut(&Self::Item) -> bool) -> Vec<Self::Item> {
        let mut list = Vec::new();
        while let Some(item) = self.next() {
            if keep(&item) {
                list.push(item);
            }
        }
        list
    }

    fn filter_mapped<T>(mut self, mut map: impl FnMut(Self::Item) -> Option<T>) -> Vec<T> {
        let mut list = Vec::new();
        while let Some(item) = self.next() {
            if let Some(kept) = map(item) {
                list.push(kept);
            }
        }
        list
    }

    fn flat_mapped<I: IntoIterator>(mut self, mut map: impl FnMut(Self::Item) -> I) -> Vec<I::Item> {
        let mut list = Vec::new();
        while let Some(item) = self.next() {
            list.push_all(map(item));
        }
        list
    }
}

impl<I: Iterator> IntoVec for I {}

/// The searches of [`Iterator`], which they replace wherever this is imported: a method that takes `self` is found first.
///
/// To go on with an iterator afterwards, call `Iterator::find(&mut iterator, …)`.
pub trait Search: Iterator + Sized {
    fn any(mut self, mut test: impl FnMut(Self::Item) -> bool) -> bool {
        while let Some(item) = self.next() {
            if test(item) {
                return true;
            }
        }
        false
    }

    fn all(mut self, mut test: impl FnMut(Self::Item) -> bool) -> bool {
        while let Some(item) = self.next() {
            if !test(item) {
                return false;
            }
        }
        true
    }

    fn find(mut self, mut test: impl FnMut(&Self::Item) -> bool) -> Option<Self::Item> {
        while let Some(item) = self.next() {
            if test(&item) {
                return Some(item);
            }
        }
        None
    }

    fn find_map<T>(mut self, mut map: impl FnMut(Self::Item) -> Option<T>) -> Option<T> {
        while let Some(item) = self.next() {
            if let found @ Some(_) = map(item) {
                return found;
            }
        }
        None
    }

    fn position(mut self, mut test: impl FnMut(Self::Item) -> bool) -> Option<usize> {
        let mut position = 0;
        while let Some(item) = self.next() {
            if test(item) {
                return Some(position);
            }
            position += 1;
        }
        None
    }
}

impl<I: Iterator> Search for I {}

/// Stands for `filter` and `count`.
pub trait CountWhere: Iterator + Sized {
    fn count_where(mut self, mut counts: impl FnMut(&Self::Item) -> bool) -> usize {
        let mut count = 0;
        while let Some(item) = self.next() {
            count += counts(&item) as usize;
        }
        count
    }
}

impl<I: Iterator> CountWhere for I {}

/// Stands for `extend`, which remains the better way to add a whole `Vec` or slice.
pub trait PushAll<T> {
    fn push_all(&mut self, items: impl IntoIterator<Item = T>);
}

impl<T> PushAll<T> for Vec<T> {
    fn push_all(&mut self, items: impl IntoIterator<Item = T>) {
        let mut items = items.into_iter();
        while let Some(item) = items.next() {
            self.push(item);
        }
    }
}

/// Stands for the `map` of a short array.
pub trait MapEach<T, const N: usize> {
    fn map_each<U>(self, map: impl FnMut(T) -> U) -> [U; N];
}

macro_rules! map_each {
    ($($count:literal: $($item:ident)+;)*) => {$(
        impl<T> MapEach<T, $count> for [T; $count] {
            fn map_each<U>(self, mut map: impl FnMut(T) -> U) -> [U; $count] {
                let [$($item),+] = self;
                [$(map($item)),+]
            }
        }
    )*};
}
map_each! { 2: a b; 3: a b c; 4: a b c d; }

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_gives_what_its_adapter_would() {
        let half = |number: u32| number.is_multiple_of(2).then_some(number / 2);
        assert_eq!((1..4).into_vec(), [1, 2, 3]);
        assert_eq!((1..4).mapped(half), [None, Some(1), None]);
        assert_eq!((1..6).filtered(|&number| number > 3), [4, 5]);
        assert_eq!((1..6).count_where(|&number| number > 3), 2);
        assert_eq!((1..6).filter_mapped(half), [1, 2]);
        assert_eq!((1..4).flat_mapped(|count| 0..count), [0, 0, 1, 0, 1, 2]);
        assert_eq!([2, 8].into_iter().try_mapped(half), Some(vec![1, 4]));
        let mut rest = 2..6;
        assert_eq!((rest.by_ref().try_mapped(half), rest), (None, 4..6));
    }

    #[test]
    fn a_search_stops_at_the_first_that_fits() {
        let is_even = |number: u32| number.is_multiple_of(2);
        assert_eq!(
            [(1..).any(is_even), (1..2).any(is_even), (2..).all(is_even), (2..3).all(is_even)],
            [true, false, false, true]
        );
        assert_eq!([(3..).position(is_even), (3..4).position(is_even)], [Some(1), None]);
        assert_eq!(
            [(3..).find(|&number| is_even(number)), (3..).find_map(|number: u32| number.checked_sub(5))],
            [Some(4), Some(0)]
        );
    }

    #[test]
    fn an_array_is_mapped_in_order() {
        let mut seen = vec![0];
        let counts = [7, 8, 9].map_each(|number| {
            seen.push_all([number, number]);
            seen.len()
        });
        assert_eq!((counts, seen), ([3, 5, 7], vec![0, 7, 7, 8, 8, 9, 9]));
    }
}
