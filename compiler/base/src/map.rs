//! A hash map and set that keep the order of insertion.
//!
//! The standard ones are compiled anew for each type of key and value, which was a tenth of the compiler's own build
//! time, and are slow unoptimised. Here only the comparison of keys is generic.

use std::borrow::Borrow;
use std::hash::Hash;
use std::{fmt, ops};

use crate::hash::hash_of;

const END: usize = u32::MAX as usize;
const FIRST_CAPACITY: usize = 32;
/// Room for that many is made at once only if they are small.
const SMALL_ENTRY_BYTES: usize = 24;

/// Chains the positions of entries by their hashes.
#[derive(Clone)]
struct Chains {
    /// The newest entry of each bucket. The length is a power of two.
    heads: Vec<u32>,
    /// For each entry, its hash and the next older entry of its bucket.
    links: Vec<(u32, u32)>,
}

impl Chains {
    const EMPTY: Self = Self { heads: Vec::new(), links: Vec::new() };

    /// The newest position with this hash that is older than `after`, which [`END`] leaves open. `END` if there is none.
    fn next(&self, hash: u32, after: usize) -> usize {
        let (heads, links) = (self.heads.as_slice(), self.links.as_slice());
        let mut at = match heads {
            [] => END,
            _ if after == END => heads[hash as usize & (heads.len() - 1)] as usize,
            _ => links[after].1 as usize,
        };
        while at != END && links[at].0 != hash {
            at = links[at].1 as usize;
        }
        at
    }

    fn push(&mut self, hash: u32) {
        let at = self.links.len();
        if at == self.heads.len() {
            self.grow();
        }
        self.links.push((hash, END as u32));
        self.link(at);
    }

    fn grow(&mut self) {
        let count = self.links.len();
        self.heads = vec![END as u32; (4 * count).max(FIRST_CAPACITY)];
        self.links.reserve_exact(self.heads.len() - count);
        (0..count).for_each(|at| self.link(at));
    }

    fn link(&mut self, at: usize) {
        let (heads, links) = (self.heads.as_mut_slice(), self.links.as_mut_slice());
        let bucket = links[at].0 as usize & (heads.len() - 1);
        (links[at].1, heads[bucket]) = (heads[bucket], at as u32);
    }

    fn unlink(&mut self, at: usize) {
        let (hash, next) = self.links[at];
        let bucket = hash as usize & (self.heads.len() - 1);
        let mut before = self.heads[bucket] as usize;
        if before == at {
            self.heads[bucket] = next;
            return;
        }
        while self.links[before].1 as usize != at {
            before = self.links[before].1 as usize;
        }
        self.links[before].1 = next;
    }

    /// As `Vec::swap_remove`.
    fn swap_remove(&mut self, at: usize) {
        let last = self.links.len() - 1;
        self.unlink(at);
        if at != last {
            self.unlink(last);
            self.links[at] = self.links[last];
            self.link(at);
        }
        self.links.pop();
    }
}

/// It iterates in the order of insertion, except that removing an entry moves the last into its place.
#[derive(Clone)]
pub struct Map<K, V> {
    entries: Vec<(K, V)>,
    chains: Chains,
}

/// A key, and the place that it has in a map or would get there.
pub struct Entry<'a, K, V> {
    map: &'a mut Map<K, V>,
    key: K,
    hash: u32,
    found: Option<usize>,
}

impl<K, V> Map<K, V> {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&K, &V)> + Clone {
        self.entries.iter().map(|(key, value)| (key, value))
    }

    pub fn keys(&self) -> impl Iterator<Item = &K> + Clone {
        self.entries.iter().map(|entry| &entry.0)
    }

    pub fn values(&self) -> impl Iterator<Item = &V> + Clone {
        self.entries.iter().map(|entry| &entry.1)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.entries.iter_mut().map(|entry| &mut entry.1)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&K, &mut V) -> bool) {
        for at in (0..self.len()).rev() {
            let (key, value) = &mut self.entries[at];
            if !keep(key, value) {
                self.remove_at(at);
            }
        }
    }

    fn push(&mut self, hash: u32, key: K, value: V) {
        if self.entries.capacity() == 0 && size_of::<(K, V)>() <= SMALL_ENTRY_BYTES {
            self.entries = Vec::with_capacity(FIRST_CAPACITY);
        }
        self.chains.push(hash);
        self.entries.push((key, value));
    }

    fn remove_at(&mut self, at: usize) -> V {
        self.chains.swap_remove(at);
        self.entries.swap_remove(at).1
    }
}

impl<K: Hash + Eq, V> Map<K, V> {
    fn find<Q: Eq + ?Sized>(&self, hash: u32, key: &Q) -> Option<usize>
    where
        K: Borrow<Q>,
    {
        let entries = self.entries.as_slice();
        let mut at = self.chains.next(hash, END);
        while at != END {
            if *entries[at].0.borrow() == *key {
                return Some(at);
            }
            at = self.chains.next(hash, at);
        }
        None
    }

    pub fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        let at = self.find(hash_of(key), key)?;
        Some(&self.entries.as_slice()[at].1)
    }

    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        let at = self.find(hash_of(key), key)?;
        Some(&mut self.entries.as_mut_slice()[at].1)
    }

    pub fn contains_key<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.find(hash_of(key), key).is_some()
    }

    /// Gives the value that was there.
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        let hash = hash_of(&key);
        if let Some(at) = self.find(hash, &key) {
            return Some(std::mem::replace(&mut self.entries.as_mut_slice()[at].1, value));
        }
        self.push(hash, key, value);
        None
    }

    pub fn remove(&mut self, key: &K) -> Option<V> {
        let at = self.find(hash_of(key), key)?;
        Some(self.remove_at(at))
    }

    pub fn entry(&mut self, key: K) -> Entry<'_, K, V> {
        let hash = hash_of(&key);
        Entry { found: self.find(hash, &key), map: self, key, hash }
    }
}

impl<'a, K, V> Entry<'a, K, V> {
    pub fn or_insert_with_key(self, make: impl FnOnce(&K) -> V) -> &'a mut V {
        let Self { map, key, hash, found } = self;
        let at = found.unwrap_or(map.entries.len());
        if found.is_none() {
            let value = make(&key);
            map.push(hash, key, value);
        }
        &mut map.entries.as_mut_slice()[at].1
    }

    pub fn or_insert_with(self, make: impl FnOnce() -> V) -> &'a mut V {
        self.or_insert_with_key(|_| make())
    }

    pub fn or_insert(self, value: V) -> &'a mut V {
        self.or_insert_with_key(|_| value)
    }

    pub fn or_default(self) -> &'a mut V
    where
        V: Default,
    {
        self.or_insert_with_key(|_| V::default())
    }
}

impl<K, V> Default for Map<K, V> {
    fn default() -> Self {
        Self { entries: Vec::new(), chains: Chains::EMPTY }
    }
}

impl<K: Hash + Eq + Borrow<Q>, Q: Hash + Eq + ?Sized, V> ops::Index<&Q> for Map<K, V> {
    type Output = V;

    fn index(&self, key: &Q) -> &V {
        self.get(key).expect("the key is in the map")
    }
}

impl<K: Hash + Eq, V> Extend<(K, V)> for Map<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        for (key, value) in entries {
            self.insert(key, value);
        }
    }
}

impl<K: Hash + Eq, V> FromIterator<(K, V)> for Map<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::default();
        map.extend(entries);
        map
    }
}

impl<K, V> IntoIterator for Map<K, V> {
    type Item = (K, V);
    type IntoIter = std::vec::IntoIter<(K, V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}

impl<K: fmt::Debug, V: fmt::Debug> fmt::Debug for Map<K, V> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entries.fmt(formatter)
    }
}

/// A [`Map`] with no values.
#[derive(Clone, Debug)]
pub struct Set<T>(Map<T, ()>);

impl<T: Hash + Eq> Set<T> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.0.keys()
    }

    pub fn contains<Q: Hash + Eq + ?Sized>(&self, item: &Q) -> bool
    where
        T: Borrow<Q>,
    {
        self.0.contains_key(item)
    }

    /// Whether it is new.
    pub fn insert(&mut self, item: T) -> bool {
        self.0.insert(item, ()).is_none()
    }

    /// Whether it was there.
    pub fn remove(&mut self, item: &T) -> bool {
        self.0.remove(item).is_some()
    }
}

impl<T> Default for Set<T> {
    fn default() -> Self {
        Self(Map::default())
    }
}

impl<T: Hash + Eq> Extend<T> for Set<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            self.insert(item);
        }
    }
}

impl<T: Hash + Eq> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut set = Self::default();
        set.extend(items);
        set
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::Map;

    #[test]
    fn it_agrees_with_the_standard_map() {
        let (mut ours, mut theirs, mut seed) = (Map::default(), HashMap::new(), 1_u64);
        for step in 0..20_000 {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let key = (seed >> 33) % 700;
            match seed >> 62 {
                0 => assert_eq!(ours.remove(&key), theirs.remove(&key)),
                1 => assert_eq!(ours.insert(key, step), theirs.insert(key, step)),
                2 => assert_eq!(ours.entry(key).or_insert(step), theirs.entry(key).or_insert(step)),
                _ => assert_eq!(ours.get(&key), theirs.get(&key)),
            }
        }
        ours.retain(|key, _| key % 3 == 0);
        theirs.retain(|key, _| key % 3 == 0);
        assert!(ours.len() == theirs.len() && theirs.iter().all(|(key, value)| ours[key] == *value));
    }

    #[test]
    fn it_keeps_the_order_of_insertion() {
        let map: Map<_, _> = (0..100).rev().map(|key| (key, ())).collect();
        assert!(map.keys().copied().eq((0..100).rev()));
    }
}
