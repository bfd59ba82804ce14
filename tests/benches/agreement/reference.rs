//! slangc, kept loaded. Starting it takes far longer than a compilation does.
//!
//! It runs in a child of this program, since some mutants crash it or make it hang.

use std::ffi::{CStr, CString, c_char, c_void};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use slang_tests::Outcome;

/// The argument that makes this program the child.
pub const SERVE: &str = "--serve";

const SECONDS_TO_ANSWER: u32 = 20;
/// Its memory grows with each compilation.
const COMPILATIONS_PER_CHILD: usize = 400;

pub struct Reference {
    library: PathBuf,
    child: Option<(Child, BufReader<ChildStdout>)>,
    compilations: usize,
}

impl Reference {
    /// `slangc` is the program, which has its library beside it or in `../lib`.
    pub fn new(slangc: &Path) -> Outcome<Reference> {
        let files = [slangc.with_file_name(""), slangc.with_file_name("../lib")].map(std::fs::read_dir);
        let library = (files.into_iter().flatten().flatten().flatten())
            .find(|file| file.file_name().to_string_lossy().starts_with("libslang-compiler.so"))
            .ok_or("there is no libslang-compiler.so beside slangc")?;
        Ok(Reference { library: library.path(), child: None, compilations: 0 })
    }

    /// Whether the command line succeeds, and what it says. `None` if it crashes or hangs.
    pub fn compile(&mut self, arguments: &[String]) -> Outcome<Option<(bool, String)>> {
        let (mut child, mut answers) = self.child.take().map_or_else(|| self.start(), Ok)?;
        let mut answer = String::new();
        if let Some(requests) = &mut child.stdin {
            _ = writeln!(requests, "{}", serde_json::json!(arguments)).and_then(|()| answers.read_line(&mut answer));
        }
        let answer = serde_json::from_str(&answer).ok();
        self.compilations += 1;
        if answer.is_some() && !self.compilations.is_multiple_of(COMPILATIONS_PER_CHILD) {
            self.child = Some((child, answers));
        } else {
            _ = child.kill().and_then(|()| child.wait());
        }
        Ok(answer)
    }

    fn start(&self) -> Outcome<(Child, BufReader<ChildStdout>)> {
        let mut command = Command::new(std::env::current_exe().map_err(|error| error.to_string())?);
        command.arg(SERVE).arg(&self.library).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().map_err(|error| error.to_string())?;
        let answers = BufReader::new(child.stdout.take().ok_or("the child has no output")?);
        Ok((child, answers))
    }
}

/// Answers each command line on standard input, until that ends.
pub fn serve(library: &Path) -> Result<(), Box<dyn std::error::Error>> {
    type Handle = *mut c_void;
    // SAFETY: the signatures are those of `slang-deprecated.h`, and no request is used after it is destroyed.
    unsafe {
        let library = libloading::Library::new(library)?;
        let create_session = library.get::<unsafe extern "C" fn(*const c_char) -> Handle>(b"spCreateSession")?;
        let create = library.get::<unsafe extern "C" fn(Handle) -> Handle>(b"spCreateCompileRequest")?;
        // This one is exported under its C++ name.
        let act_as_slangc = library
            .get::<unsafe extern "C" fn(Handle)>(b"_Z28spSetCommandLineCompilerModePN5slang15ICompileRequestE")?;
        let configure = library
            .get::<unsafe extern "C" fn(Handle, *const *const c_char, i32) -> i32>(b"spProcessCommandLineArguments")?;
        let compile = library.get::<unsafe extern "C" fn(Handle) -> i32>(b"spCompile")?;
        let diagnostics = library.get::<unsafe extern "C" fn(Handle) -> *const c_char>(b"spGetDiagnosticOutput")?;
        let destroy = library.get::<unsafe extern "C" fn(Handle)>(b"spDestroyCompileRequest")?;
        let session = create_session(std::ptr::null());
        for line in std::io::stdin().lines() {
            let arguments: Vec<String> = serde_json::from_str(&line?)?;
            let arguments = arguments.into_iter().map(CString::new).collect::<Result<Vec<_>, _>>()?;
            let pointers: Vec<_> = arguments.iter().map(|argument| argument.as_ptr()).collect();
            libc::alarm(SECONDS_TO_ANSWER);
            let request = create(session);
            act_as_slangc(request);
            let succeeded = configure(request, pointers.as_ptr(), pointers.len() as i32) >= 0 && compile(request) >= 0;
            let said = diagnostics(request);
            let said = if said.is_null() { "".into() } else { CStr::from_ptr(said).to_string_lossy() };
            println!("{}", serde_json::json!([succeeded, said]));
            destroy(request);
            libc::alarm(0);
        }
    }
    Ok(())
}
