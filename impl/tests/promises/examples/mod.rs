//! The examples as users run them: each a process, talked to over loopback.

mod echo;

use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::process::{Child, Command, Output, Stdio};

use anyhow::{Context, Result};

use crate::support::{noise, patient, reset};

/// `cargo run` makes sure that the example is up to date, and then becomes it. It is run from the
/// workspace's root, where it finds what `cargo test` has built.
fn example(name: &str, address: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    cargo.args(["run", "--quiet", "--offline", "--example", name, "--", address]);
    cargo
}

/// An example that is listening, until this is dropped.
struct Server {
    process: Child,
    address: SocketAddr,
}

impl Server {
    fn start(name: &str) -> Result<Self> {
        let mut command = example(name, "127.0.0.1:0");
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line)?;
        match line.strip_prefix("listening on ") {
            Some(address) => Ok(Self { process, address: address.trim().parse()? }),
            None => anyhow::bail!("{name} did not start: {:?}", process.wait_with_output()?),
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

/// Ends what the client sends, and gives all that it is still to receive.
fn finish(mut client: &TcpStream) -> Result<Vec<u8>> {
    let mut rest = Vec::new();
    client.shutdown(Shutdown::Write)?;
    client.read_to_end(&mut rest).context("the server did not close")?;
    Ok(rest)
}

fn run_client(server: SocketAddr, input: &[u8]) -> Result<Output> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    Ok(example("client", &server.to_string()).stdin(file).output()?)
}

#[test]
fn workers_count_each_clients_bytes() -> Result<()> {
    let server = Server::start("workers")?;
    reset(patient(server.address)?)?;
    let clients = (0..100).map(|_| patient(server.address)).collect::<Result<Vec<_>, _>>()?;
    for (number, mut client) in clients.iter().enumerate() {
        client.write_all(&vec![0; number * 1000])?;
    }
    for (number, client) in clients.iter().enumerate() {
        assert_eq!(String::from_utf8(finish(client)?)?, format!("{}\n", number * 1000));
    }
    Ok(())
}

#[test]
fn the_client_reads_while_it_writes() -> Result<()> {
    let server = Server::start("echo")?;
    for input in [Vec::new(), noise(0, 32 << 20)] {
        let Output { status, stdout, .. } = run_client(server.address, &input)?;
        assert!(status.success() && stdout == [echo::GREETING, &input].concat());
    }
    Ok(())
}

#[test]
fn the_client_reports_a_refusal() -> Result<()> {
    let deaf = nio_selector::TcpStream::unconnected_v4()?;
    deaf.bind("127.0.0.1:0".parse()?)?;
    let Output { status, stderr, .. } = run_client(deaf.local_addr()?, b"")?;
    assert!(!status.success() && String::from_utf8(stderr)?.contains("Connection refused"));
    Ok(())
}
