//! The classic echo server: one thread greets each client and sends back whatever it sends.
//!
//! ```text
//! cargo run --release --example echo [ADDRESS]
//! ```

use std::process::ExitCode;
use std::time::{Duration, Instant};

use nio_selector::{Ops, Result, Selector, TcpListener, TcpStream};

const GREETING: &[u8] = b"Hi there!\r\n";
/// How long to stop accepting after a failure, such as running out of descriptors.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// What a key's channel is to the server.
enum Role {
    Listener,
    Client(Client),
}

fn main() -> ExitCode {
    let address = std::env::args().nth(1).unwrap_or_else(|| "127.0.0.1:1234".into());
    if let Err(error) = serve(&address) {
        eprintln!("cannot serve on {address}: {error}");
    }
    ExitCode::FAILURE
}

fn serve(address: &str) -> Result<()> {
    let selector = Selector::open()?;
    let listener = TcpListener::bind(address)?;
    let listening = listener.register(&selector, Ops::ACCEPT, Role::Listener)?;
    println!("listening on {}", listener.local_addr()?);

    let mut buffer = vec![0; 64 * 1024];
    let mut paused_at: Option<Instant> = None;
    loop {
        match paused_at {
            Some(_) => selector.select_timeout(ACCEPT_PAUSE)?,
            None => selector.select()?,
        };
        for key in selector.selected_keys()?.drain() {
            match &mut *key.attachment() {
                Role::Listener => {
                    if let Err(error) = accept_all(&listener, &selector) {
                        // The connection still waits, so selecting for it again would spin.
                        eprintln!("cannot accept: {error}");
                        listening.set_interest_ops(Ops::empty())?;
                        paused_at = Some(Instant::now());
                    }
                }
                Role::Client(client) => match client.echo(&mut buffer) {
                    Ok(Some(next)) => key.set_interest_ops(next)?,
                    // The client has finished, or its connection is broken.
                    Ok(None) | Err(_) => key.channel().close()?,
                },
            }
        }
        if paused_at.take_if(|start| start.elapsed() >= ACCEPT_PAUSE).is_some() {
            listening.set_interest_ops(Ops::ACCEPT)?;
        }
    }
}

fn accept_all(listener: &TcpListener, selector: &Selector<Role>) -> Result<()> {
    while let Some((stream, _)) = listener.accept()? {
        let client = Client { stream: stream.clone(), unsent: GREETING.to_vec() };
        stream.register(selector, Ops::WRITE, Role::Client(client))?;
    }
    Ok(())
}

struct Client {
    stream: TcpStream,
    /// Nothing is read while this holds anything, so a client that never reads costs one buffer.
    unsent: Vec<u8>,
}

impl Client {
    /// Moves what it can, and gives the operation to wait for next; `None` when all is echoed.
    fn echo(&mut self, buffer: &mut [u8]) -> Result<Option<Ops>> {
        if self.unsent.is_empty() {
            match self.stream.try_read(buffer)? {
                None => return Ok(Some(Ops::READ)),
                Some(0) => return Ok(None),
                Some(length) => self.unsent.extend_from_slice(&buffer[..length]),
            }
        }
        if let Some(length) = self.stream.try_write(&self.unsent)? {
            self.unsent.drain(..length);
        }
        Ok(Some(if self.unsent.is_empty() { Ops::READ } else { Ops::WRITE }))
    }
}
