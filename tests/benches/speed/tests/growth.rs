//! A quick stand-in for the benchmark `scaling`. It counts the bytes that are allocated, which a busy machine does not
//! change, and which most work that grows too fast makes grow with it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use slang_compiler::{Compiler, Error, NoFiles, Options, Target};
use slang_speed_tests::{EXPLOSIVE, Family, LINEAR};

struct Counting;

static ALLOCATED: AtomicUsize = AtomicUsize::new(0);

// SAFETY: all is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.fetch_add(layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The bytes that a compilation allocates.
fn cost(family: &Family, size: usize, target: Target) -> Result<usize, Error> {
    // The count is the whole process's.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    let mut compiler = Compiler::with_files(Options::default(), NoFiles);
    for (path, text) in (family.files)(size).0 {
        compiler.add_source(path, text);
    }
    let before = ALLOCATED.load(Relaxed);
    compiler.compile("main.slang", target)?;
    Ok(ALLOCATED.load(Relaxed) - before)
}

#[test]
fn ten_times_the_input_allocates_about_ten_times_as_much() {
    for family in LINEAR {
        let small = (family.size / 200).clamp(5, 40);
        for target in [Target::SpirV, Target::Wgsl] {
            let cost = |size| cost(family, size, target).unwrap_or_else(|error| panic!("{}: {error}", family.name));
            let (small, large) = (cost(small), cost(10 * small));
            // Tables double as they grow.
            assert!(large < 16 * small, "{}, {target:?}: {small} bytes, and then {large}", family.name);
        }
    }
}

#[test]
fn what_explodes_meets_a_limit() {
    for (name, size, limit) in [
        ("overloads beyond the limit", 1025, "more overloads than the limit of 1024"),
        ("chained `using`s", 260, "longer than the limit of 256"),
        ("doubling aliases", 100, "65536 parts"),
        ("doubling generic aliases", 100, "65536 parts"),
        ("doubling structs", 100, "more than 65536 fields"),
        ("diamonds of `#include`s", 100, "than the limit of 16384"),
        ("`defer`s with a way out after each", 300, "more than 32768 copies"),
    ] {
        let family = EXPLOSIVE.iter().find(|family| family.name == name).unwrap();
        let error = cost(family, size, Target::SpirV).unwrap_err().to_string();
        assert!(error.contains(limit), "{name}: {error}");
    }
}
