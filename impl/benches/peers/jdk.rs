//! The JDK's selector, timed inside a JVM that runs `Peer.java`.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use crate::workloads::Sample;

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/Peer.java");

/// A JVM that serves one workload, so that the others do not spoil what its compiler learns.
pub(crate) struct Jvm {
    process: Child,
    answers: BufReader<ChildStdout>,
    pub(crate) version: String,
}

impl Jvm {
    /// Returns once the JVM is warm.
    pub(crate) fn start(java: &Path, workload: &str, steps: usize) -> io::Result<Self> {
        let mut process = Command::new(java)
            .args([
                "-XX:+UseSerialGC",
                "-Xms512m",
                "-XX:+AlwaysPreTouch",
                SOURCE,
                &steps.to_string(),
            ])
            .args(workload.split(' '))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let answers = BufReader::new(process.stdout.take().unwrap());
        let mut jvm = Self { process, answers, version: String::new() };
        jvm.version = jvm.answer()?;
        Ok(jvm)
    }

    pub(crate) fn sample(&mut self, callback: bool) -> Sample {
        writeln!(self.process.stdin.as_ref().unwrap(), "{callback}").unwrap();
        let answer = self.answer().unwrap();
        let (nanos, checksum) = answer.split_once(' ').unwrap();
        let elapsed = Duration::from_nanos(nanos.parse().unwrap());
        Sample { elapsed, checksum: checksum.parse().unwrap() }
    }

    fn answer(&mut self) -> io::Result<String> {
        let line = (&mut self.answers).lines().next();
        line.unwrap_or_else(|| Err(io::Error::other("the JVM ended; it must be 17 or later")))
    }
}

impl Drop for Jvm {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        self.process.wait().unwrap();
    }
}
