//! Dense tables indexed by typed `u32` handles.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};

/// A typed index into an [`Arena`]. Declare one with [`handle!`](crate::handle).
pub trait Handle: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Declares a `u32` newtype that implements [`Handle`].
#[macro_export]
macro_rules! handle {
    ($($(#[$meta:meta])* $visibility:vis struct $name:ident;)+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
        $visibility struct $name(u32);

        impl std::hash::Hash for $name {
            #[inline(always)]
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                state.write_u32(self.0);
            }
        }

        impl $name {
            #[inline(always)]
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline(always)]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl $crate::Handle for $name {
            #[inline(always)]
            fn new(index: usize) -> Self {
                Self::new(index)
            }

            #[inline(always)]
            fn index(self) -> usize {
                Self::index(self)
            }
        }
    )+};
}

/// A table that only grows, so that its handles stay valid.
#[derive(Clone, Debug)]
pub struct Arena<H, T> {
    items: Vec<T>,
    handle: PhantomData<H>,
}

impl<H, T> Default for Arena<H, T> {
    fn default() -> Self {
        Self { items: Vec::new(), handle: PhantomData }
    }
}

impl<H: Handle, T> Arena<H, T> {
    pub fn new() -> Self {
        Self::default()
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) -> H {
        let handle = self.next_handle();
        self.items.push(item);
        handle
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn reserve(&mut self, more: usize) {
        self.items.reserve(more);
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The handle that the next `push` will return.
    #[inline(always)]
    pub fn next_handle(&self) -> H {
        H::new(self.items.len())
    }

    pub fn as_slice(&self) -> &[T] {
        &self.items
    }

    /// The handles given out so far. The arena may be changed while they are walked.
    pub fn handles(&self) -> Handles<H> {
        Handles { range: 0..self.items.len(), handle: PhantomData }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (H, &T)> + ExactSizeIterator {
        self.items.iter().enumerate().map(|(index, item)| (H::new(index), item))
    }

    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = (H, &mut T)> + ExactSizeIterator {
        self.items.iter_mut().enumerate().map(|(index, item)| (H::new(index), item))
    }
}

// Indexing the slice is built into the language, while indexing the `Vec` is several calls when unoptimised.
impl<H: Handle, T> Index<H> for Arena<H, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, handle: H) -> &T {
        &self.items.as_slice()[handle.index()]
    }
}

impl<H: Handle, T> IndexMut<H> for Arena<H, T> {
    #[inline(always)]
    fn index_mut(&mut self, handle: H) -> &mut T {
        &mut self.items.as_mut_slice()[handle.index()]
    }
}

/// A run of handles. See [`Arena::handles`].
#[derive(Clone, Debug)]
pub struct Handles<H> {
    range: Range<usize>,
    handle: PhantomData<H>,
}

impl<H: Handle> Iterator for Handles<H> {
    type Item = H;

    fn next(&mut self) -> Option<H> {
        self.range.next().map(H::new)
    }

    fn nth(&mut self, skipped: usize) -> Option<H> {
        self.range.nth(skipped).map(H::new)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.range.size_hint()
    }
}

impl<H: Handle> DoubleEndedIterator for Handles<H> {
    fn next_back(&mut self) -> Option<H> {
        self.range.next_back().map(H::new)
    }
}

impl<H: Handle> ExactSizeIterator for Handles<H> {}
