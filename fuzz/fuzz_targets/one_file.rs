//! A file system in which every path is the fuzzer's input, so that it can include itself and nothing else.

pub struct OneFile<'a>(pub &'a [u8]);

impl slang_syntax::FileSystem for OneFile<'_> {
    fn read(&self, _path: &std::path::Path) -> std::io::Result<Vec<u8>> {
        Ok(self.0.to_vec())
    }
}

/// The compiler's limits on nesting assume the stack that its driver gives it.
pub fn on_large_stack(work: impl FnOnce() + Send) {
    let thread = std::thread::Builder::new().stack_size(slang_base::limits::STACK_BYTES);
    std::thread::scope(|scope| thread.spawn_scoped(scope, work).expect("a thread").join().expect("no panic"));
}
