//! `slangd-rs`: a language server for Slang, on standard input and output.
//!
//! A check takes milliseconds, so nothing is incremental: each edit gets a new [`analysis::Analysis`], which checks the
//! edited module and only declares its imports. What needs a whole compilation is done in the [`background`].

mod analysis;
mod background;
mod builds;
mod documentation;
mod files;
mod problems;
mod reports;
mod requests;
mod server;
mod settings;
mod survey;
mod text;
mod workspace;

use std::error::Error;
use std::process::ExitCode;

use lsp_server::Connection;
use serde_json::json;

const USAGE: &str =
    "Usage: slangd-rs\n\nAn editor starts it, and speaks the Language Server Protocol on standard input.";

fn main() -> ExitCode {
    // Editors pass flags that are meant for Slang's own server, and none of those changes anything here.
    match std::env::args_os().nth(1).as_ref().and_then(|flag| flag.to_str()) {
        Some("-h" | "--help") => println!("{USAGE}"),
        Some("-v" | "--version") => println!("{}", env!("CARGO_PKG_VERSION")),
        _ => match deep_thread().spawn(serve).expect("the system starts a thread").join() {
            Ok(Ok(())) => {}
            Ok(Err(error)) => {
                eprintln!("slangd-rs: {error}");
                return ExitCode::FAILURE;
            }
            Err(_) => return ExitCode::FAILURE,
        },
    }
    ExitCode::SUCCESS
}

/// One whose stack the checker can use.
fn deep_thread() -> std::thread::Builder {
    std::thread::Builder::new().stack_size(slang_base::limits::STACK_BYTES)
}

fn serve() -> Result<(), Box<dyn Error + Send + Sync>> {
    let (connection, _) = Connection::stdio();
    let (id, client) = connection.initialize_start()?;
    let about = json!({ "name": "slangd-rs", "version": env!("CARGO_PKG_VERSION") });
    connection.initialize_finish(id, json!({ "capabilities": requests::capabilities(), "serverInfo": about }))?;
    server::Server::new(&connection, &client).run()
}
