//! An allocator for a process that lives for milliseconds.
//!
//! The system's spends a quarter of a compilation on its bookkeeping, and on growing the heap one page at a time. This
//! one cuts blocks from chunks the size of a huge page, and keeps those that are freed on a list for each size.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::UnsafeCell;
use std::ptr::null_mut;

/// Sizes go up by `STEP` as far as `SMALL`, and then double as far as `LARGEST`.
const STEP: usize = 16;
const SMALL: usize = 2 << 10;
const LARGEST: usize = 128 << 10;
const CLASSES: usize = SMALL / STEP + (LARGEST / SMALL).ilog2() as usize + 1;
const CHUNK: usize = 2 << 20;
#[cfg(target_os = "linux")]
const PAGE: usize = 4 << 10;

struct Heap {
    /// The first word of a free block points to the next.
    free: [*mut u8; CLASSES],
    next: *mut u8,
    left: usize,
}

thread_local! {
    // It has no destructor, so it can be used while a thread starts and ends. A block may be freed by another thread
    // than the one that cut it, since no chunk is ever given back.
    static HEAP: UnsafeCell<Heap> = const { UnsafeCell::new(Heap { free: [null_mut(); _], next: null_mut(), left: 0 }) };
}

pub struct ShortLived;

/// The index of a block's list, and its size.
#[inline(always)]
fn size_class(layout: Layout) -> Option<(usize, usize)> {
    match layout.size() {
        _ if layout.align() > STEP => None,
        size @ ..=SMALL => Some((size.div_ceil(STEP), size.next_multiple_of(STEP))),
        size @ ..=LARGEST => {
            let size = size.next_power_of_two();
            Some((SMALL / STEP + (size / SMALL).ilog2() as usize, size))
        }
        _ => None,
    }
}

/// Null if there is no memory.
#[cold]
fn new_chunk() -> *mut u8 {
    // SAFETY: the size is not zero, and the alignment is a power of two.
    with_huge_pages(unsafe { System.alloc(Layout::from_size_align_unchecked(CHUNK, CHUNK)) }, CHUNK)
}

/// One fault for a whole chunk costs less than sixty for single pages.
#[cold]
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn with_huge_pages(block: *mut u8, size: usize) -> *mut u8 {
    #[cfg(target_os = "linux")]
    if size >= CHUNK {
        let before = block.addr() % PAGE;
        // SAFETY: the advice changes no contents, and is merely refused for a null block.
        unsafe { libc::madvise(block.wrapping_sub(before).cast(), before + size, libc::MADV_HUGEPAGE) };
    }
    block
}

// SAFETY: blocks are disjoint, aligned to `STEP` and at least a word long. Each heap is used by its own thread alone,
// and nothing here allocates through this allocator while it is borrowed.
unsafe impl GlobalAlloc for ShortLived {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some((class, size)) = size_class(layout) else {
            return with_huge_pages(unsafe { System.alloc(layout) }, layout.size());
        };
        let heap = unsafe { &mut *HEAP.with(UnsafeCell::get) };
        let block = heap.free[class];
        if !block.is_null() {
            heap.free[class] = unsafe { block.cast::<*mut u8>().read() };
            return block;
        }
        if heap.left < size {
            let chunk = new_chunk();
            if chunk.is_null() {
                return chunk;
            }
            (heap.next, heap.left) = (chunk, CHUNK);
        }
        let block = heap.next;
        (heap.next, heap.left) = (unsafe { block.add(size) }, heap.left - size);
        block
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let Some((class, _)) = size_class(layout) else { return unsafe { System.dealloc(block, layout) } };
        let heap = unsafe { &mut *HEAP.with(UnsafeCell::get) };
        unsafe { block.cast::<*mut u8>().write(heap.free[class]) };
        heap.free[class] = block;
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let wanted = unsafe { Layout::from_size_align_unchecked(size, layout.align()) };
        match (size_class(layout), size_class(wanted)) {
            // The system would copy before it has the advice, and so fault on every small page.
            (None, None) if size < CHUNK => unsafe { System.realloc(block, layout, size) },
            (Some(old), Some(new)) if old == new => block,
            _ => unsafe {
                let moved = self.alloc(wanted);
                if !moved.is_null() {
                    block.copy_to_nonoverlapping(moved, layout.size().min(size));
                    self.dealloc(block, layout);
                }
                moved
            },
        }
    }
}
