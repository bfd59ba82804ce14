//! Answers requests with the DXC library that its argument names, on Linux or under Wine.

use std::ffi::c_void;
use std::ptr::{null, null_mut};

type Object = *mut c_void;

#[cfg(windows)]
mod platform {
    pub type WideChar = u16;
    /// The methods of `IUnknown`.
    pub const INHERITED_METHODS: usize = 3;
}

#[cfg(not(windows))]
mod platform {
    pub type WideChar = u32;
    /// Those of `IUnknown`, which in this build has two destructors too.
    pub const INHERITED_METHODS: usize = 5;
}

#[repr(C)]
struct Guid(u32, u16, u16, [u8; 8]);

const COMPILER_CLASS: Guid = Guid(0x73e2_2d93, 0xe6ce, 0x47f3, 0xb5bf_f066_4f39_c1b0_u64.to_be_bytes());
const COMPILER_3: Guid = Guid(0x228b_4687, 0x5a6a, 0x4730, 0x900c_9702_b220_3f54_u64.to_be_bytes());
const RESULT: Guid = Guid(0x5834_6cda, 0xdde7, 0x4497, 0x9461_6f87_af5e_0659_u64.to_be_bytes());
const UTF_8: u32 = 65001;
const RELEASE: usize = 2;

#[repr(C)]
struct Source {
    text: *const u8,
    size: usize,
    code_page: u32,
}

/// Calls a method by its place in the object's table.
macro_rules! method {
    ($object:ident[$index:expr]($($argument:expr => $ty:ty),*) -> $result:ty) => {{
        let table = *$object.cast::<*const unsafe extern "C" fn(Object $(, $ty)*) -> $result>();
        (*table.add($index))($object $(, $argument)*)
    }};
}

/// # Safety
/// `compiler` is an `IDxcCompiler3`.
unsafe fn compile(compiler: Object, code: &[u8], flags: &[Vec<u8>]) -> Result<Vec<u8>, Vec<u8>> {
    const FIRST: usize = platform::INHERITED_METHODS;
    let widen = |flag: &Vec<u8>| flag.iter().map(|&byte| byte.into()).chain([0]).collect();
    let wide: Vec<Vec<platform::WideChar>> = flags.iter().map(widen).collect();
    let arguments: Vec<*const c_void> = wide.iter().map(|flag| flag.as_ptr().cast()).collect();
    let source = Source { text: code.as_ptr(), size: code.len(), code_page: UTF_8 };
    let (mut result, mut blob, mut status) = (null_mut(), null_mut(), 0);
    // SAFETY: the signatures are those of `dxcapi.h`, and the bytes are copied before their blob is released.
    unsafe {
        method!(compiler[FIRST](&source => &Source, arguments.as_ptr() => *const *const c_void,
            arguments.len() as u32 => u32, null() => *const c_void, &RESULT => &Guid, &mut result => &mut Object) -> i32);
        if result.is_null() {
            return Err(b"no result".to_vec());
        }
        method!(result[FIRST](&mut status => &mut i32) -> i32);
        method!(result[FIRST + if status == 0 { 1 } else { 2 }](&mut blob => &mut Object) -> i32);
        if blob.is_null() {
            return Err(format!("status {status:#x}").into_bytes());
        }
        let (start, size) = (method!(blob[FIRST]() -> *const u8), method!(blob[FIRST + 1]() -> usize));
        let bytes = if size == 0 { Vec::new() } else { std::slice::from_raw_parts(start, size).to_vec() };
        method!(blob[RELEASE]() -> u32);
        method!(result[RELEASE]() -> u32);
        if status == 0 { Ok(bytes) } else { Err([format!("status {status:#x}: ").into_bytes(), bytes].concat()) }
    }
}

fn serve() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let path = std::env::args_os().nth(1).ok_or("usage: dxc-server LIBRARY")?;
    // SAFETY: DXC's constructors ask nothing of the caller. It is never unloaded, since its destructor can hang.
    let library = Box::leak(Box::new(unsafe { libloading::Library::new(path) }?));
    let mut compiler = null_mut();
    // SAFETY: the signature is that of `dxcapi.h`.
    let status = unsafe {
        let create = library.get::<unsafe extern "C" fn(&Guid, &Guid, &mut Object) -> i32>(b"DxcCreateInstance")?;
        create(&COMPILER_CLASS, &COMPILER_3, &mut compiler)
    };
    if status != 0 {
        return Err("DXC does not start".into());
    }
    while let Ok(request) = dxc_server::receive(&mut std::io::stdin()) {
        // SAFETY: it was made as one above.
        let (code, errors) = match unsafe { compile(compiler, &request[0], &request[1..]) } {
            Ok(code) => (code, Vec::new()),
            Err(errors) => (Vec::new(), errors),
        };
        dxc_server::send(&mut std::io::stdout(), &[&code, &errors])?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    // DXC recurses deeply, and a main thread on Windows has one megabyte.
    std::thread::Builder::new().stack_size(64 << 20).spawn(serve)?.join().expect("no panic")
}
