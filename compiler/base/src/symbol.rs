//! Interned names: equal text gives the same pointer, for the life of the process.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// An interned string. Comparing and hashing never read the text, and the hash is the same on every run.
#[derive(Clone, Copy)]
pub struct Symbol(&'static Entry);

struct Entry {
    text: &'static str,
    hash: u32,
}

/// An open-addressed table, since even hashing through `Hash` costs dozens of calls when unoptimised.
struct Interner {
    slots: Vec<Option<&'static Entry>>,
    len: usize,
}

static INTERNER: Mutex<Interner> = Mutex::new(Interner { slots: Vec::new(), len: 0 });

/// Makes many symbols for the price of one lock. While it lives, [`Symbol::new`] waits, on this thread too.
pub struct Symbols(MutexGuard<'static, Interner>);

impl Symbols {
    #[inline(always)]
    pub fn lock() -> Self {
        Self(INTERNER.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The text is UTF-8, which is checked only if it is new: cutting a `str` costs as much as finding it here.
    #[inline(always)]
    pub fn intern_bytes(&mut self, text: &[u8]) -> Symbol {
        Symbol(self.0.intern(text, fnv1a(text)))
    }
}

impl Symbol {
    pub fn new(text: &str) -> Self {
        Symbols::lock().intern_bytes(text.as_bytes())
    }

    /// What [`Self::hash_code`] would give.
    pub const fn hash_code_of(text: &str) -> u32 {
        fnv1a(text.as_bytes())
    }

    #[inline(always)]
    pub fn as_str(self) -> &'static str {
        self.0.text
    }

    /// A hash of the text, for tables that do their own probing.
    #[inline(always)]
    pub fn hash_code(self) -> u32 {
        self.0.hash
    }
}

const fn fnv1a(mut bytes: &[u8]) -> u32 {
    let mut hash = 0x811c_9dc5_u64;
    while let [first, rest @ ..] = bytes {
        hash = ((hash ^ *first as u64) * 0x0100_0193) & 0xffff_ffff;
        bytes = rest;
    }
    hash as u32
}

impl Interner {
    fn intern(&mut self, text: &[u8], hash: u32) -> &'static Entry {
        if self.len * 2 >= self.slots.len() {
            self.grow();
        }
        let slot = self.find_slot(text, hash);
        if let Some(entry) = *slot {
            return entry;
        }
        let text = str::from_utf8(text).expect("it is cut between characters");
        let entry = &*Box::leak(Box::new(Entry { text: Box::leak(text.into()), hash }));
        *slot = Some(entry);
        self.len += 1;
        entry
    }

    #[inline(always)]
    fn find_slot(&mut self, text: &[u8], hash: u32) -> &mut Option<&'static Entry> {
        let slots = self.slots.as_mut_slice();
        let mask = slots.len() - 1;
        let mut index = hash as usize & mask;
        while let Some(entry) = slots[index] {
            if entry.hash == hash && *entry.text.as_bytes() == *text {
                break;
            }
            index = (index + 1) & mask;
        }
        &mut slots[index]
    }

    fn grow(&mut self) {
        let size = (self.slots.len() * 4).max(2048);
        for entry in std::mem::replace(&mut self.slots, vec![None; size]).into_iter().flatten() {
            *self.find_slot(entry.text.as_bytes(), entry.hash) = Some(entry);
        }
    }
}

impl PartialEq for Symbol {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Symbol {}

impl Hash for Symbol {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.0.hash);
    }
}

impl Ord for Symbol {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.text.cmp(other.0.text)
    }
}

impl PartialOrd for Symbol {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<&str> for Symbol {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.0.text, formatter)
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.0.text)
    }
}

#[cfg(test)]
mod tests {
    use super::Symbol;

    #[test]
    fn symbols_survive_the_growth_of_the_table() {
        let symbols: Vec<_> = (0..10_000).map(|index| Symbol::new(&format!("name{index}"))).collect();
        for (index, symbol) in symbols.iter().enumerate() {
            assert_eq!(symbol.as_str(), format!("name{index}"));
            assert_eq!(*symbol, Symbol::new(symbol.as_str()));
        }
        assert_ne!(symbols[0], symbols[1]);
    }
}
