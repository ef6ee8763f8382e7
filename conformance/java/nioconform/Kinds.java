package nioconform;

import java.io.IOException;
import java.net.SocketAddress;
import java.nio.channels.SelectableChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;

/** Opens each kind of channel, from the raw channels that the hook provides. */
final class Kinds {
    private static final Set<Action> UNIX = EnumSet.copyOf(StreamEndpoint.SOCKET);

    static {
        UNIX.remove(Action.PEER_RESET);
    }

    private final Hook hook;
    private final Loopback loopback = new Loopback();

    Kinds(Hook hook) {
        this.hook = hook;
    }

    Endpoint open(String kind) throws Throwable {
        try {
            return build(kind);
        } catch (UnsupportedOperationException | UnsupportedAddressTypeException lacking) {
            throw Refusal.UNSUPPORTED;
        } catch (IOException failure) {
            System.err.println("cannot open a channel of kind " + kind + ": " + failure);
            throw failure;
        }
    }

    private Endpoint build(String kind) throws Throwable {
        switch (kind) {
            case "tcp":
                return connected();
            case "connecting":
                return connecting();
            case "refused":
                return new PeerlessEndpoint(hook.openTcp(), loopback.refusingPort());
            case "handshaking":
                return new PeerlessEndpoint(hook.openTcp(), loopback.silentPort());
            case "unconnected":
                return new PeerlessEndpoint(hook.openTcp(), null);
            case "listener":
                return listener();
            case "udp":
                return new UdpEndpoint(hook.openUdp(), loopback.sender());
            case "pipe-source":
                return stream(hook.openPipe(), 0, StreamEndpoint.SOURCE);
            case "pipe-sink":
                return stream(hook.openPipe(), 1, StreamEndpoint.SINK);
            case "unix":
                return stream(hook.openUnixPair(), 0, UNIX);
            case "unix-listener":
                return unixListener();
            default:
                throw Refusal.UNSUPPORTED;
        }
    }

    private TcpEndpoint connecting() throws Throwable {
        SocketChannel socket = hook.openTcp();
        return new TcpEndpoint(socket, loopback.connect(socket));
    }

    private Endpoint connected() throws Throwable {
        TcpEndpoint endpoint = connecting();
        while (!endpoint.undergo(Action.FINISH_CONNECT)) {
            Thread.yield();
        }
        return endpoint;
    }

    private Endpoint listener() throws Throwable {
        ServerSocketChannel listener = hook.openListener();
        listener.bind(Loopback.ANY_PORT, ListenerEndpoint.MOST_WAITING);
        SocketAddress address = listener.getLocalAddress();
        return new ListenerEndpoint(listener, () -> SocketChannel.open(address));
    }

    private Endpoint unixListener() throws Throwable {
        Path path = SocketFiles.next();
        return new ListenerEndpoint(hook.openUnixListener(path), () -> hook.connectUnix(path));
    }

    private static Endpoint stream(SelectableChannel[] ends, int tested, Set<Action> actions)
            throws IOException {
        return new StreamEndpoint(ends[tested], ends[1 - tested], actions);
    }
}
