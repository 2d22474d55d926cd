//! The real binary on a data folder of its own, and a member who works in it.

mod member;

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

pub use member::{Member, Socket, Url, next_frame};
use reqwest::{Method, RequestBuilder};
use tempfile::TempDir;

pub const PASSWORD: &str = "a long test password";
const EASEL: &str = env!("CARGO_BIN_EXE_easel");

pub struct Instance(TempDir);

/// Dropping it is `kill -9`.
pub struct Running {
    pub process: Child,
    pub url: Url,
}

/// A number from the environment, with which a script asks for a longer run.
pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |number| number.parse().expect(name))
}

impl Instance {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    /// What its servers have logged.
    pub fn log(&self) -> String {
        std::fs::read_to_string(self.folder().join("log")).unwrap()
    }

    fn prepare<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command
            .env_clear()
            .env("EASEL_DATA", self.folder().join("data"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
    }

    /// The exit code, and all that was printed.
    pub fn run(&self, arguments: &[&str], input: &str) -> (i32, String) {
        let mut process = self
            .prepare(Command::new(EASEL).args(arguments))
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        process.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = process.wait_with_output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    }

    pub fn serve(&self, flags: &[&str]) -> Running {
        self.start(&mut Command::new(EASEL), flags)
    }

    /// On Linux, an allocation past the cap aborts the server.
    pub fn serve_within(&self, mebibytes: u32, flags: &[&str]) -> Running {
        let script = format!(r#"ulimit -d {} && exec "$0" "$@""#, mebibytes * 1024);
        self.start(Command::new("/bin/sh").args(["-c", &script, EASEL]), flags)
    }

    fn start(&self, command: &mut Command, flags: &[&str]) -> Running {
        let log =
            File::options().create(true).append(true).open(self.folder().join("log")).unwrap();
        let mut process = self
            .prepare(command)
            .args(["--port", "0", "--no-open"])
            .args(flags)
            .stderr(log)
            .spawn()
            .unwrap();
        let mut greeting = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut greeting).unwrap();
        let origin = greeting
            .split_whitespace()
            .last()
            .unwrap_or_else(|| panic!("it did not start: {}", self.log()));
        Running { url: Url::new(origin), process }
    }
}

impl Running {
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.url.request(method, path)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}
