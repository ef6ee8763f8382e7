package nioconform;

import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;

/** A TCP socket whose handshake is over, before and after {@code finishConnect}. */
final class TcpEndpoint extends StreamEndpoint {
    /** The peer's receive buffer. The kernel doubles it, as it does the send buffer. */
    static final int PEER_BUFFER = 16 * 1024;

    private static final int PLUG = 4 * PEER_BUFFER;
    private static final int ROOMY = 3 * PLUG;

    private final SocketChannel socket;
    private boolean finished;

    TcpEndpoint(SocketChannel socket, SocketChannel peer) throws IOException {
        super(socket, peer, SOCKET);
        this.socket = socket;
        peer.setOption(StandardSocketOptions.TCP_NODELAY, true);
    }

    @Override
    boolean allows(Action action) {
        if (finished) {
            return super.allows(action);
        }
        return action == Action.PEER_SEND || action == Action.FINISH_CONNECT;
    }

    @Override
    boolean undergo(Action action) throws IOException {
        if (action != Action.FINISH_CONNECT) {
            return super.undergo(action);
        }
        finished = socket.finishConnect();
        return finished;
    }

    /**
     * Merely writing until it would block is not enough: a late acknowledgement would free room. So
     * this queues far more than the peer can take, and then shrinks the send buffer below the rest.
     */
    @Override
    void fill() throws IOException {
        socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
        socket.setOption(StandardSocketOptions.SO_SNDBUF, ROOMY);
        write(PLUG);
        socket.setOption(StandardSocketOptions.SO_SNDBUF, 1);
        super.fill();
    }

    @Override
    void peerDrain() throws IOException {
        super.peerDrain();
        // Writable now, even if the last bytes are not yet acknowledged.
        socket.setOption(StandardSocketOptions.SO_SNDBUF, ROOMY);
    }
}
