package nioconform;

import java.io.IOException;
import java.net.SocketAddress;
import java.nio.channels.SocketChannel;

/** A TCP socket that has no peer: never connected, refused, or still waiting for an answer. */
final class PeerlessEndpoint extends Endpoint {
    private final SocketChannel socket;
    private final boolean connecting;

    /** Starts to connect to {@code target}, unless that is null. */
    PeerlessEndpoint(SocketChannel socket, SocketAddress target) throws IOException {
        super(socket);
        this.socket = socket;
        this.connecting = target != null;
        if (connecting) {
            socket.connect(target);
        }
    }

    @Override
    boolean allows(Action action) {
        return connecting && action == Action.FINISH_CONNECT;
    }

    @Override
    boolean undergo(Action action) throws IOException {
        return socket.finishConnect();
    }
}
