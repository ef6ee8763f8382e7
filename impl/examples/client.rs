//! A non-blocking client: it connects, sends its standard input, and prints the whole reply. It
//! reads while it writes, so a server that echoes a long input cannot deadlock with it.
//!
//! ```text
//! echo hello | cargo run --release --example client [IP:PORT]
//! ```

use std::error::Error;
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::process::ExitCode;
use std::time::Duration;

use nio_selector::{Ops, Selector, TcpStream};

const PATIENCE: Duration = Duration::from_secs(30);

fn main() -> ExitCode {
    let address = std::env::args().nth(1).unwrap_or_else(|| "127.0.0.1:1234".into());
    let Err(error) = talk_to(&address) else { return ExitCode::SUCCESS };
    eprintln!("cannot talk to {address}: {error}");
    ExitCode::FAILURE
}

fn talk_to(address: &str) -> Result<(), Box<dyn Error>> {
    let (address, mut request) = (address.parse()?, Vec::new());
    io::stdin().read_to_end(&mut request)?;
    let mut unsent = &request[..];

    let selector = Selector::open()?;
    let stream = TcpStream::connect(address)?;
    let key = stream.register(&selector, Ops::CONNECT, ())?;

    let mut buffer = vec![0; 64 * 1024];
    while selector.select_timeout(PATIENCE)? > 0 {
        selector.selected_keys()?.clear();
        if key.is_connectable()? && stream.finish_connect()? {
            key.set_interest_ops(Ops::READ | Ops::WRITE)?;
        }
        if key.is_writable()? {
            unsent = &unsent[stream.try_write(unsent)?.unwrap_or(0)..];
            if unsent.is_empty() {
                stream.shutdown(Shutdown::Write)?;
                key.set_interest_ops(Ops::READ)?;
            }
        }
        if key.is_readable()? {
            match stream.try_read(&mut buffer)? {
                None => {}
                Some(0) => return Ok(io::stdout().flush()?),
                Some(length) => io::stdout().write_all(&buffer[..length])?,
            }
        }
    }
    Err(format!("no answer for {PATIENCE:?}").into())
}
