//! A set of modules as bits, since each import adds all that the imported module reaches.

use super::ModuleId;

#[derive(Clone, Default)]
pub(crate) struct ModuleSet(Vec<u64>);

impl ModuleSet {
    pub fn insert(&mut self, module: ModuleId) {
        self.widen(module.index() / 64 + 1);
        self.0[module.index() / 64] |= 1 << (module.index() % 64);
    }

    pub fn insert_all(&mut self, other: &ModuleSet) {
        self.widen(other.0.len());
        for index in 0..other.0.len() {
            self.0[index] |= other.0[index];
        }
    }

    fn widen(&mut self, words: usize) {
        self.0.resize(words.max(self.0.len()), 0);
    }

    #[inline(always)]
    pub fn contains(&self, module: ModuleId) -> bool {
        let (words, index) = (self.0.as_slice(), module.index());
        index / 64 < words.len() && words[index / 64] >> (index % 64) & 1 != 0
    }

    pub fn first_after(&self, module: ModuleId) -> Option<ModuleId> {
        let mut next = module.index() + 1;
        loop {
            match self.0.get(next / 64)? >> (next % 64) {
                0 => next = (next / 64 + 1) * 64,
                bits => return Some(ModuleId::new(next + bits.trailing_zeros() as usize)),
            }
        }
    }

    /// In the order in which they were begun.
    pub fn to_vec(&self) -> Vec<ModuleId> {
        let mut modules = Vec::new();
        for index in 0..self.0.len() {
            let mut word = self.0[index];
            while word != 0 {
                modules.push(ModuleId::new(index * 64 + word.trailing_zeros() as usize));
                word &= word - 1;
            }
        }
        modules
    }
}
