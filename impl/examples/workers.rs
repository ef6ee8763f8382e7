//! One thread accepts connections, and hands them in turn to worker threads with a selector each.
//! The service counts a client's bytes, and answers with the number at the end of its stream.
//!
//! ```text
//! cargo run --release --example workers [ADDRESS]
//! ```

use std::io::Write;
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use nio_selector::{Ops, Result, Selector, TcpListener, TcpStream};

const WORKERS: usize = 4;

fn main() -> ExitCode {
    let address = std::env::args().nth(1).unwrap_or_else(|| "127.0.0.1:1234".into());
    if let Err(error) = accept_on(&address) {
        eprintln!("cannot accept on {address}: {error}");
    }
    ExitCode::FAILURE
}

fn accept_on(address: &str) -> Result<()> {
    let workers = (0..WORKERS).map(|_| start_worker()).collect::<Result<Vec<_>>>()?;
    let listener = TcpListener::bind(address)?;
    listener.set_blocking(true)?;
    println!("listening on {}", listener.local_addr()?);

    for worker in workers.iter().cycle() {
        if let Err(error) = hand_over(&listener, worker) {
            // Most likely out of descriptors, until a worker closes some.
            eprintln!("cannot accept: {error}");
            thread::sleep(Duration::from_millis(100));
        }
    }
    Ok(())
}

fn hand_over(listener: &TcpListener, worker: &Selector<Client>) -> Result<()> {
    let (stream, _) = listener.accept()?.expect("a blocking listener waits for a connection");
    // Registering never waits for the worker, but counts only from its next selection.
    stream.register(worker, Ops::READ, Client { stream: stream.clone(), received: 0 })?;
    worker.wakeup()
}

fn start_worker() -> Result<Selector<Client>> {
    let selector = Selector::open()?;
    let handle = selector.clone();
    thread::spawn(move || work(&selector).expect("the worker failed"));
    Ok(handle)
}

fn work(selector: &Selector<Client>) -> Result<()> {
    let mut buffer = vec![0; 64 * 1024];
    loop {
        selector.select()?;
        for key in selector.selected_keys()?.drain() {
            match key.attachment().count(&mut buffer) {
                Ok(Progress::Counting) => {}
                Ok(Progress::Answered) | Err(_) => key.channel().close()?,
            }
        }
    }
}

struct Client {
    stream: TcpStream,
    received: u64,
}

enum Progress {
    Counting,
    Answered,
}

impl Client {
    fn count(&mut self, buffer: &mut [u8]) -> Result<Progress> {
        match self.stream.try_read(buffer)? {
            None => {}
            Some(0) => {
                // These are the first bytes that we send, so the socket has room for them.
                self.stream.write_all(format!("{}\n", self.received).as_bytes())?;
                return Ok(Progress::Answered);
            }
            Some(length) => self.received += length as u64,
        }
        Ok(Progress::Counting)
    }
}
