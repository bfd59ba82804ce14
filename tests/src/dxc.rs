//! Compiles HLSL with Microsoft's DXC, through the COM interface of the library that `tests/run` installs.

use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::{Mutex, OnceLock};

use slang_compiler::internal::base::Stage;

use crate::Outcome;

/// In SPIR-V from DXC, the registers `b0`, `t0`, `u0` and `s0` are at multiples of this binding.
pub const REGISTER_SPACING: u32 = 100;

type Object = *mut c_void;

#[repr(C)]
struct Guid(u32, u16, u16, [u8; 8]);

const COMPILER_CLASS: Guid = Guid(0x73e2_2d93, 0xe6ce, 0x47f3, 0xb5bf_f066_4f39_c1b0_u64.to_be_bytes());
const COMPILER_3: Guid = Guid(0x228b_4687, 0x5a6a, 0x4730, 0x900c_9702_b220_3f54_u64.to_be_bytes());
const RESULT: Guid = Guid(0x5834_6cda, 0xdde7, 0x4497, 0x9461_6f87_af5e_0659_u64.to_be_bytes());

#[repr(C)]
struct Source {
    text: *const u8,
    size: usize,
    code_page: u32,
}

/// Calls a method by its place after those of `IUnknown`, which in this build has two destructors too.
macro_rules! method {
    ($object:ident[$index:expr]($($argument:expr => $ty:ty),*) -> $result:ty) => {{
        let table = *$object.cast::<*const unsafe extern "C" fn(Object $(, $ty)*) -> $result>();
        (*table.add(5 + $index))($object $(, $argument)*)
    }};
}

pub fn validate(code: &str, entry: &str, stage: Stage) -> Outcome {
    compile(code, entry, stage, Vec::new()).map(drop)
}

pub fn to_spirv(code: &str, entry: &str, stage: Stage) -> Outcome<Vec<u32>> {
    let mut flags = Vec::from(["-spirv", "-fspv-target-env=vulkan1.2", "-fvk-use-dx-layout"].map(String::from));
    for (class, index) in "btus".chars().zip(0..) {
        for space in 0..8 {
            flags.extend([format!("-fvk-{class}-shift"), (index * REGISTER_SPACING).to_string(), space.to_string()]);
        }
    }
    compile(code, entry, stage, flags).map(|bytes| crate::tools::words(&bytes))
}

fn load() -> Outcome<libloading::Library> {
    unsafe extern "C" {
        fn on_exit(handler: extern "C" fn(i32, *mut c_void), argument: *mut c_void) -> i32;
        fn _exit(status: i32) -> !;
    }
    // DXC's destructor can wait for ever on a lock, so the process ends, with its status, before that runs.
    extern "C" fn end_now(status: i32, _: *mut c_void) {
        // SAFETY: Rust has flushed its output by the time that exit handlers run.
        unsafe { _exit(status) }
    }
    // SAFETY: DXC's constructors ask nothing of the caller, and the signature is that of glibc's `on_exit`.
    unsafe {
        let library = libloading::Library::new("libdxcompiler.so");
        on_exit(end_now, null_mut());
        library.map_err(|error| format!("{error}; tests/run installs DXC"))
    }
}

fn compile(code: &str, entry: &str, stage: Stage, mut flags: Vec<String>) -> Outcome<Vec<u8>> {
    match ["vs", "hs", "ds", "gs", "ps", "cs", "as", "ms"].get(stage as usize) {
        Some(profile) => flags.extend([format!("-T{profile}_6_7"), format!("-E{entry}")]),
        None => flags.push("-Tlib_6_6".into()),
    }
    flags.extend(["-HV", "2021", "-enable-16bit-types", "-no-warnings"].map(String::from));
    let wide: Vec<Vec<u32>> = flags.iter().map(|flag| flag.chars().map(u32::from).chain([0]).collect()).collect();
    let arguments: Vec<_> = wide.iter().map(|flag| flag.as_ptr()).collect();
    let source = Source { text: code.as_ptr(), size: code.len(), code_page: 65001 };

    static LIBRARY: OnceLock<Outcome<libloading::Library>> = OnceLock::new();
    // It is not known to be safe from two threads at once.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    // SAFETY: the signatures are those of `dxcapi.h`. The objects are never released, so none is used after that.
    unsafe {
        let library = LIBRARY.get_or_init(load).as_ref()?;
        let create = library.get::<unsafe extern "C" fn(&Guid, &Guid, &mut Object) -> i32>(b"DxcCreateInstance");
        let (mut compiler, mut result, mut blob, mut status) = (null_mut(), null_mut(), null_mut(), 0);
        if create.map_err(|error| error.to_string())?(&COMPILER_CLASS, &COMPILER_3, &mut compiler) != 0 {
            return Err("DXC does not start".into());
        }
        method!(compiler[0](&source => &Source, arguments.as_ptr() => *const *const u32, arguments.len() as u32 => u32,
            null() => *const c_void, &RESULT => &Guid, &mut result => &mut Object) -> i32);
        if result.is_null() {
            return Err("DXC gave no result".into());
        }
        method!(result[0](&mut status => &mut i32) -> i32);
        method!(result[if status == 0 { 1 } else { 2 }](&mut blob => &mut Object) -> i32);
        let bytes = std::slice::from_raw_parts(method!(blob[0]() -> *const u8), method!(blob[1]() -> usize));
        if status == 0 { Ok(bytes.to_vec()) } else { Err(format!("DXC: {}", String::from_utf8_lossy(bytes))) }
    }
}
