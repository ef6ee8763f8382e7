//! A thread that selects with no timeout, and echoes.

use std::io::{ErrorKind, Read, Write};
use std::sync::mpsc;

use anyhow::{Context, Result};
use nio_selector::{Error, Interrupt, SelectionKey, Selector, TcpStream};

use crate::support::{Background, PATIENCE};

/// So short that a reply always fits into the socket's buffer.
pub(super) const LONGEST_MESSAGE: usize = 2048;

#[derive(Clone, Copy)]
pub(super) enum Form {
    SelectedSet,
    Callback,
}

pub(super) struct Server {
    pub(super) selector: Selector<TcpStream>,
    interrupt: Interrupt,
    /// The thread answers each of these after its next selection.
    questions: mpsc::Sender<mpsc::SyncSender<()>>,
    thread: Background<Result<()>>,
}

impl Server {
    pub(super) fn start(form: Form) -> Result<Self> {
        let selector = Selector::open()?;
        let (questions, asked) = mpsc::channel::<mpsc::SyncSender<()>>();
        let ((tell, interrupt), own) = (mpsc::channel(), selector.clone());
        let thread = Background::start(move || {
            tell.send(Interrupt::current())?;
            loop {
                match select_and_echo(&own, form) {
                    Err(Error::ClosedSelector) => return Ok(()),
                    outcome => outcome?,
                }
                Interrupt::take();
                asked.try_iter().try_for_each(|answer| answer.send(()))?;
            }
        });
        Ok(Self { selector, interrupt: interrupt.recv()?, questions, thread })
    }

    /// Sends a signal, then a wakeup or an interrupt, and waits for the selection to end.
    pub(super) fn nudge(&self) -> Result<()> {
        self.thread.signal();
        let (answer, answered) = mpsc::sync_channel(1);
        self.questions.send(answer)?;
        if fastrand::bool() { self.selector.wakeup() } else { self.interrupt.interrupt() }?;
        answered.recv_timeout(PATIENCE).context("a wakeup or an interrupt was lost")
    }

    pub(super) fn stop(self) -> Result<()> {
        self.selector.close()?;
        self.thread.join()
    }
}

fn select_and_echo(selector: &Selector<TcpStream>, form: Form) -> nio_selector::Result<()> {
    match form {
        Form::Callback => selector.select_each(serve).map(drop),
        Form::SelectedSet => {
            selector.select()?;
            selector.selected_keys()?.drain().for_each(|key| serve(&key));
            Ok(())
        }
    }
}

fn serve(key: &SelectionKey<TcpStream>) {
    let (mut stream, mut buffer) = (key.attachment(), [0; LONGEST_MESSAGE]);
    match stream.read(&mut buffer).map_err(Error::from) {
        Ok(0) | Err(Error::ClosedChannel) => stream.close().unwrap(),
        Ok(length) => stream.write_all(&buffer[..length]).unwrap(),
        Err(Error::Io(error)) if error.kind() == ErrorKind::ConnectionReset => {
            stream.close().unwrap();
        }
        // Even "would block": nobody else reads, so the key was reported without cause.
        Err(error) => panic!("{error}"),
    }
}
