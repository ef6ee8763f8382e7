//! Values that the kernel's types cannot hold are refused or rounded, never cut down to another.

use std::io::{self, ErrorKind};
use std::time::Duration;

use anyhow::Result;
use nio_selector::{TcpStream, UnixDatagram, UnixListener, UnixStream, option};

/// A linger time of zero would reset the connection, and lose what is unsent.
#[test]
fn no_linger_time_is_rounded_down_to_zero() -> Result<()> {
    let stream = TcpStream::unconnected_v4()?;
    let seconds_for = |time| {
        stream.set_option(option::LINGER, Some(time))?;
        anyhow::Ok(stream.option(option::LINGER)?.map(|time| time.as_secs()))
    };
    assert_eq!(seconds_for(Duration::ZERO)?, Some(0));
    assert_eq!(seconds_for(Duration::from_millis(500))?, Some(1));
    assert_eq!(seconds_for(Duration::from_secs(2))?, Some(2));
    for huge in [Duration::from_secs(1 << 32), Duration::MAX] {
        assert_eq!(seconds_for(huge)?, Some(i32::MAX as u64));
    }
    Ok(())
}

#[test]
fn a_huge_buffer_size_gives_the_largest_buffer() -> Result<()> {
    let stream = TcpStream::unconnected_v4()?;
    for buffer in [option::SEND_BUFFER, option::RECEIVE_BUFFER] {
        let size_for = |size| stream.set_option(buffer, size).and_then(|()| stream.option(buffer));
        assert_eq!(size_for(usize::MAX / 2 + 1)?, size_for(1 << 30)?);
    }
    Ok(())
}

/// As a C `int` the largest would be -1, which asks for the system's default.
#[test]
fn a_hop_limit_that_no_packet_can_carry_is_refused() -> Result<()> {
    let stream = TcpStream::unconnected_v4()?;
    stream.set_option(option::TIME_TO_LIVE, 255)?;
    for hops in [256, 1 << 31, u32::MAX] {
        assert!(stream.set_option(option::TIME_TO_LIVE, hops).is_err(), "{hops}");
    }
    assert_eq!(stream.option(option::TIME_TO_LIVE)?, 255);
    Ok(())
}

#[test]
fn a_path_that_names_no_socket_file_is_refused() -> Result<()> {
    let (folder, socket) = (tempfile::tempdir()?, UnixDatagram::unbound()?);
    for path in [folder.path().join("cut\0here"), folder.path().join("x".repeat(200)), "".into()] {
        for refusal in [
            UnixListener::bind(&path).err(),
            UnixStream::connect(&path).err(),
            UnixDatagram::bind(&path).err(),
            socket.connect(&path).err(),
            socket.send_to(b"!", &path).err(),
        ] {
            let kind = refusal.map(|error| io::Error::from(error).kind());
            assert_eq!(kind, Some(ErrorKind::InvalidInput), "{path:?}");
        }
    }
    assert_eq!(folder.path().read_dir()?.count(), 0);
    Ok(())
}
