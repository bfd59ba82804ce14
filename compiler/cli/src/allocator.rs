//! An allocator for a process that lives for milliseconds.
//!
//! The system's spends a quarter of a compilation on its bookkeeping, and on growing a new thread's heap one page at a
//! time. This one cuts small blocks from large chunks, and keeps those that are freed on a list for each size.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::UnsafeCell;
use std::ptr::null_mut;

const STEP: usize = 16;
const LARGEST: usize = 2048;
const CHUNK: usize = 1 << 20;

struct Heap {
    /// The first word of a free block points to the next.
    free: [*mut u8; LARGEST / STEP + 1],
    next: *mut u8,
    left: usize,
}

thread_local! {
    // It has no destructor, so it can be used while a thread starts and ends. A block may be freed by another thread
    // than the one that cut it, since no chunk is ever given back.
    static HEAP: UnsafeCell<Heap> = const { UnsafeCell::new(Heap { free: [null_mut(); _], next: null_mut(), left: 0 }) };
}

pub struct ShortLived;

fn size_class(layout: Layout) -> Option<usize> {
    (layout.size() <= LARGEST && layout.align() <= STEP).then(|| layout.size().div_ceil(STEP))
}

// SAFETY: blocks are disjoint, aligned to `STEP` and at least a word long. Each heap is used by its own thread alone,
// and nothing here allocates through this allocator while it is borrowed.
unsafe impl GlobalAlloc for ShortLived {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(class) = size_class(layout) else { return unsafe { System.alloc(layout) } };
        let heap = unsafe { &mut *HEAP.with(UnsafeCell::get) };
        let block = heap.free[class];
        if !block.is_null() {
            heap.free[class] = unsafe { block.cast::<*mut u8>().read() };
            return block;
        }
        let size = class * STEP;
        if heap.left < size {
            let chunk = unsafe { System.alloc(Layout::from_size_align_unchecked(CHUNK, STEP)) };
            if chunk.is_null() {
                return chunk;
            }
            (heap.next, heap.left) = (chunk, CHUNK);
        }
        let block = heap.next;
        (heap.next, heap.left) = (unsafe { block.add(size) }, heap.left - size);
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let Some(class) = size_class(layout) else { return unsafe { System.dealloc(block, layout) } };
        let heap = unsafe { &mut *HEAP.with(UnsafeCell::get) };
        unsafe { block.cast::<*mut u8>().write(heap.free[class]) };
        heap.free[class] = block;
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let wanted = unsafe { Layout::from_size_align_unchecked(size, layout.align()) };
        match (size_class(layout), size_class(wanted)) {
            (None, None) => unsafe { System.realloc(block, layout, size) },
            (old, new) if old == new => block,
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
