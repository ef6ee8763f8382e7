//! The echo server, with real clients.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use anyhow::Result;
use nix::unistd::Pid;

use super::{Server, example, finish};
use crate::support::{
    Background, Sleep, allow_most_descriptors, eventually, fill, limit_descriptors, noise, patient,
    reset,
};

pub(super) const GREETING: &[u8] = b"Hi there!\r\n";

#[track_caller]
fn expect(mut client: &TcpStream, bytes: &[u8]) -> Result<()> {
    let mut received = vec![0; bytes.len()];
    client.read_exact(&mut received)?;
    assert!(received == bytes, "other bytes came");
    Ok(())
}

impl Server {
    fn greeted_client(&self) -> Result<TcpStream> {
        let client = patient(self.address)?;
        expect(&client, GREETING).map(|()| client)
    }

    fn assert_echoes(&self) -> Result<()> {
        let mut client = self.greeted_client()?;
        client.write_all(b"hello")?;
        assert_eq!(finish(&client)?, b"hello");
        Ok(())
    }

    #[track_caller]
    fn assert_does_not_spin(&self) {
        eventually("the server sleeps", || Sleep::Polling.holds(self.pid()));
    }

    fn pid(&self) -> Pid {
        Pid::from_raw(self.process.id() as i32)
    }

    fn descriptors(&self) -> usize {
        std::fs::read_dir(format!("/proc/{}/fd", self.pid())).unwrap().count()
    }
}

#[test_fork::test]
fn serves_a_thousand_clients_at_once() -> Result<()> {
    allow_most_descriptors()?;
    let server = Server::start("echo")?;
    let clients = (0..1000).map(|_| server.greeted_client()).collect::<Result<Vec<_>>>()?;
    for (seed, mut client) in (0..).zip(&clients) {
        client.write_all(&noise(seed, 4000))?;
    }
    for (seed, client) in (0..).zip(&clients) {
        expect(client, &noise(seed, 4000))?;
    }
    clients.into_iter().try_for_each(|client| Ok(reset(client)?))
}

#[test]
fn echoes_100_mb_byte_for_byte() -> Result<()> {
    let server = Server::start("echo")?;
    let client = server.greeted_client()?;
    let megabytes = || (0..100).map(|seed| noise(seed, 1_000_000));
    let mut writer = client.try_clone()?;
    let writing = Background::start(move || megabytes().try_for_each(|it| writer.write_all(&it)));
    megabytes().try_for_each(|megabyte| expect(&client, &megabyte))?;
    writing.join()?;
    assert_eq!(finish(&client)?, b"");
    Ok(())
}

#[test]
fn a_client_that_never_reads_is_held_back_and_holds_up_nobody() -> Result<()> {
    let server = Server::start("echo")?;
    let (greedy, mut sent) = (server.greeted_client()?, Vec::new());
    greedy.set_nonblocking(true)?;
    // Until the server sleeps with all buffers full, which it cannot if it goes on reading.
    while let more @ [_, ..] = &fill(&greedy)?[..] {
        sent.extend_from_slice(more);
        assert!(sent.len() < 200 << 20, "the server reads without limit");
        server.assert_does_not_spin();
    }
    server.assert_echoes()?;

    greedy.set_nonblocking(false)?;
    assert!(finish(&greedy)? == sent, "the server closed before all was sent");
    Ok(())
}

#[test]
fn survives_resets_at_any_moment() -> Result<()> {
    let server = Server::start("echo")?;
    let idle = server.descriptors();
    for _ in 0..10 {
        reset(patient(server.address)?)?;
        reset(server.greeted_client()?)?;
        let busy = server.greeted_client()?;
        busy.set_nonblocking(true)?;
        fill(&busy)?;
        reset(busy)?;
    }
    server.assert_echoes()?;
    eventually("every connection is released", || server.descriptors() == idle);
    server.assert_does_not_spin();
    Ok(())
}

#[test]
fn waits_out_the_descriptor_limit() -> Result<()> {
    const LIMIT: usize = 40;
    let mut server = Server::start("echo")?;
    limit_descriptors(server.pid(), LIMIT)?;
    let served = (server.descriptors()..LIMIT).map(|_| server.greeted_client());
    let served = served.collect::<Result<Vec<_>>>()?;
    let waiting = patient(server.address)?;

    // The compiler's warnings come first, if it has any.
    let mut errors = BufReader::new(server.process.stderr.as_mut().unwrap()).lines();
    let complaint = errors.find_map(|line| line.ok().filter(|line| line.starts_with("cannot ")));
    let complaint = complaint.unwrap_or_default();
    assert!(complaint.contains("Too many open files"), "{complaint}");
    server.assert_does_not_spin();
    (&served[0]).write_all(b"still here")?;
    expect(&served[0], b"still here")?;

    drop(served);
    expect(&waiting, GREETING)?;
    server.assert_echoes()
}

#[test]
fn says_why_it_cannot_start() -> Result<()> {
    let taken = std::net::TcpListener::bind("127.0.0.1:0")?;
    let output = example("echo", &taken.local_addr()?.to_string()).output()?;
    assert!(!output.status.success());
    assert!(String::from_utf8(output.stderr)?.contains("Address already in use"));
    Ok(())
}
