//! Providers, channels and their peers, in Java.

use nio_selector_model::{Action, Kind};

use super::body::Body;
use super::calls::Code;
use crate::subject::Jdk;

/// Declares the variable `provider`.
pub(super) fn load_provider(body: &mut Body, jdk: &Jdk) {
    let default = || "SelectorProvider.provider()".to_owned();
    let provider = jdk.provider.as_ref().map_or_else(default, |class| match class.known() {
        Some(known) => format!("{class}.{}()", known.factory),
        None if class.is_of_jdk() => {
            body.statement(format!(
                "System.setProperty(SelectorProvider.class.getName(), \"{class}\")"
            ));
            default()
        }
        None => format!("loadProvider(\"{class}\")"),
    });
    body.declare("SelectorProvider", "provider", &provider);
}

/// A call of one of the hook's methods. Those of a shipped hook are copied into the program.
fn hook(jdk: &Jdk, method: &str, arguments: &str) -> String {
    match (&jdk.channels, method) {
        (Some(class), _) => {
            format!("{}.{method}({arguments})", class.to_string().replace('$', "."))
        }
        (None, "openTcp") => "provider.openSocketChannel()".into(),
        (None, "openListener") => "provider.openServerSocketChannel()".into(),
        (None, "openUdp") => "provider.openDatagramChannel()".into(),
        (None, _) => format!("{method}({arguments})"),
    }
}

/// Declares the channel `c`, and `cPeer` if it has one.
pub(super) fn open(body: &mut Body, jdk: &Jdk, c: &str, kind: Kind) {
    let plain = |method| hook(jdk, method, "provider");
    let mut pair = |class, method, tested: usize| {
        body.declare(&format!("{class}[]"), &format!("{c}Ends"), &plain(method));
        body.declare(class, c, &format!("{c}Ends[{tested}]"));
        body.declare(class, &format!("{c}Peer"), &format!("{c}Ends[{}]", 1 - tested));
    };
    match kind {
        Kind::Unix => pair("SocketChannel", "openUnixPair", 0),
        Kind::PipeSource => pair("SelectableChannel", "openPipe", 0),
        Kind::PipeSink => pair("SelectableChannel", "openPipe", 1),
        Kind::Udp => {
            body.declare("DatagramChannel", c, &format!("{}.bind(LOOPBACK)", plain("openUdp")))
        }
        Kind::Listener => {
            body.declare(
                "ServerSocketChannel",
                c,
                &format!("{}.bind(LOOPBACK, 128)", plain("openListener")),
            );
        }
        Kind::UnixListener => {
            body.declare("Path", &format!("{c}Path"), "socketPath()");
            body.declare(
                "SelectableChannel",
                c,
                &hook(jdk, "openUnixListener", &format!("provider, {c}Path")),
            );
        }
        Kind::Tcp | Kind::Connecting | Kind::Handshaking | Kind::Refused | Kind::Unconnected => {
            body.declare("SocketChannel", c, &plain("openTcp"));
        }
    }
    body.statement(format!("{c}.configureBlocking(false)"));
    match kind {
        Kind::Tcp | Kind::Connecting => {
            body.declare("SocketChannel", &format!("{c}Peer"), &format!("connectToPeer({c})"))
        }
        Kind::Handshaking => body.statement(format!("{c}.connect(silentPort())")),
        Kind::Refused => body.statement(format!("{c}.connect(refusingPort())")),
        _ => {}
    }
    if kind == Kind::Tcp {
        body.statement(format!("{c}.finishConnect()"));
    }
}

/// An action on the channel `c`, which may be `filled` already.
pub(super) fn act(jdk: &Jdk, c: &str, kind: Kind, filled: bool, action: Action) -> Code {
    use {Action::*, Kind::*};
    Code::void(match (action, kind) {
        (PeerSeesEnd, _) => return Code::value(format!("drain({c}Peer)")),
        (FinishConnect, _) => return Code::value(format!("{c}.finishConnect()")),
        (Accept, _) => return Code::value(format!("acceptOne({c})")),
        (PeerSend, Udp) => format!("sendDatagram({c})"),
        (PeerSend, _) => format!("sendByte({c}Peer)"),
        (Drain, Udp) => format!("drainDatagrams({c})"),
        (Drain, _) => format!("drain({c})"),
        (Fill, Tcp) if !filled => format!("fillTcp({c})"),
        (Fill, _) => format!("fill({c})"),
        (PeerDrain, Tcp) if filled => format!("unfillTcp({c}, {c}Peer)"),
        (PeerDrain, _) => format!("drain({c}Peer)"),
        (PeerShutdown, _) => format!("{c}Peer.shutdownOutput()"),
        (PeerClose, _) => format!("{c}Peer.close()"),
        (PeerReset, _) => format!("{c}Peer.setOption(StandardSocketOptions.SO_LINGER, 0).close()"),
        (ShutdownOutput, _) => format!("{c}.shutdownOutput()"),
        (PeerConnect, Listener) => format!("SocketChannel.open({c}.getLocalAddress())"),
        (PeerConnect, _) => hook(jdk, "connectUnix", &format!("provider, {c}Path")),
    })
}
