//! The real binary on storage of its own, and a member who works in it.

mod member;

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use easel_testing::Scratch;
pub use member::{Member, Socket, Url, next_frame};
use reqwest::{Method, RequestBuilder};
use tempfile::TempDir;

pub const PASSWORD: &str = "a long test password";
pub const PICTURE: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='2' height='2'/>";
const EASEL: &str = env!("CARGO_BIN_EXE_easel");

pub struct Instance {
    pub scratch: Scratch,
    /// For every command, besides the storage.
    pub variables: Vec<(&'static str, String)>,
    folder: TempDir,
}

/// Dropping it is `kill -9`.
pub struct Running {
    pub process: Child,
    pub url: Url,
    log: PathBuf,
}

/// A number from the environment, with which a script asks for a longer run.
pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |number| number.parse().expect(name))
}

/// The address of a server that `scripts/test` has started.
pub fn service(name: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| panic!("scripts/test sets {name}"))
}

impl Instance {
    pub fn new() -> Self {
        Self::on(Scratch::default())
    }

    pub fn on(scratch: Scratch) -> Self {
        Self { scratch, variables: Vec::new(), folder: TempDir::new().unwrap() }
    }

    /// On PostgreSQL and an S3 store.
    pub fn for_an_organisation() -> Self {
        let variables = vec![
            ("EASEL_BLOB_URL", format!("s3://easel/{:x}", rand::random::<u64>())),
            ("AWS_ENDPOINT", service("EASEL_TEST_S3_URL")),
            ("AWS_ACCESS_KEY_ID", "easel".to_owned()),
            ("AWS_SECRET_ACCESS_KEY", "a-test-key".to_owned()),
        ];
        Self { variables, ..Self::on(Scratch::on_postgres()) }
    }

    /// Apart from the data.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// What its servers have logged.
    pub fn log(&self) -> String {
        let files = std::fs::read_dir(self.folder()).unwrap().map(|file| file.unwrap().path());
        let logs = files.filter(|file| file.extension().is_some_and(|ending| ending == "log"));
        logs.map(|file| std::fs::read_to_string(file).unwrap()).collect()
    }

    fn prepare<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command
            .env_clear()
            .env("EASEL_DATA", self.scratch.folder())
            .envs(self.scratch.location().database_url.map(|url| ("EASEL_DATABASE_URL", url)))
            .envs(self.variables.iter().cloned())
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

    #[track_caller]
    pub fn succeeds(&self, arguments: &[&str]) -> String {
        let (code, printed) = self.run(arguments, "");
        assert_eq!(code, 0, "{arguments:?}: {printed}");
        printed
    }

    #[track_caller]
    pub fn fails(&self, arguments: &[&str], cause: &str) -> String {
        let (code, printed) = self.run(arguments, "");
        assert!(code == 2 && printed.contains(cause), "{arguments:?}: {printed}");
        printed
    }

    pub fn serve(&self, flags: &[&str]) -> Running {
        self.start(&mut Command::new(EASEL), flags)
    }

    /// On Linux, an allocation past the cap aborts the server.
    pub fn serve_within(&self, mebibytes: u32, flags: &[&str]) -> Running {
        self.serve_after(&format!("ulimit -d {}", mebibytes * 1024), flags)
    }

    pub fn serve_after(&self, shell_command: &str, flags: &[&str]) -> Running {
        let script = format!(r#"{shell_command} && exec "$0" "$@""#);
        self.start(Command::new("/bin/sh").args(["-c", &script, EASEL]), flags)
    }

    fn start(&self, command: &mut Command, flags: &[&str]) -> Running {
        let log = self.folder().join(format!("{:x}.log", rand::random::<u64>()));
        let mut process = self
            .prepare(command)
            .args(["--port", "0", "--no-open"])
            .args(flags)
            .stderr(File::create(&log).unwrap())
            .spawn()
            .unwrap();
        let mut greeting = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut greeting).unwrap();
        let origin = greeting
            .split_whitespace()
            .last()
            .unwrap_or_else(|| panic!("it did not start: {}", self.log()));
        Running { url: Url::new(origin), process, log }
    }
}

impl Running {
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.url.request(method, path)
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.process.id());
        assert!(Command::new("/bin/sh").args(["-c", &kill]).status().unwrap().success());
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}
