package nioconform;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.WritableByteChannel;
import java.util.EnumSet;
import java.util.Set;

/** One end of a stream of bytes: a Unix socket, a pipe, and most of a TCP socket. */
class StreamEndpoint extends Endpoint {
    static final Set<Action> SOURCE = EnumSet.of(Action.PEER_SEND, Action.DRAIN, Action.PEER_CLOSE);
    static final Set<Action> SINK =
            EnumSet.of(Action.FILL, Action.PEER_DRAIN, Action.PEER_CLOSE, Action.PEER_SEES_END);
    static final Set<Action> SOCKET = EnumSet.range(Action.PEER_SEND, Action.SHUTDOWN_OUTPUT);

    final SelectableChannel peer;
    private final Set<Action> actions;
    private boolean byteWaits;
    private boolean peerLeft;
    private boolean outputShut;
    /** The bytes of a fill that the peer has yet to read. */
    private long unread;

    StreamEndpoint(SelectableChannel channel, SelectableChannel peer, Set<Action> actions)
            throws IOException {
        super(channel);
        this.peer = peer.configureBlocking(false);
        this.actions = actions;
    }

    @Override
    boolean allows(Action action) {
        boolean socket = channel instanceof SocketChannel;
        if (!actions.contains(action) || (peerLeft && action.name().startsWith("PEER_"))) {
            return false;
        }
        switch (action) {
            case FILL:
                return !socket || !(peerLeft || outputShut);
            case PEER_SHUTDOWN:
            case PEER_CLOSE:
            case PEER_RESET:
            case SHUTDOWN_OUTPUT:
                return !socket || unread == 0;
            case PEER_SEES_END:
                return unread == 0;
            default:
                return true;
        }
    }

    @Override
    boolean undergo(Action action) throws IOException {
        switch (action) {
            case PEER_SEND:
                peerSend();
                break;
            case DRAIN:
                drain();
                break;
            case FILL:
                if (unread == 0) {
                    fill();
                }
                break;
            case PEER_DRAIN:
                peerDrain();
                break;
            case PEER_SEES_END:
                return peerSeesEnd();
            case SHUTDOWN_OUTPUT:
                outputShut = true;
                ((SocketChannel) channel).shutdownOutput();
                break;
            default:
                leave(action);
        }
        return true;
    }

    @Override
    void release() {
        discard(peer);
        super.release();
    }

    void fill() throws IOException {
        write(Long.MAX_VALUE);
    }

    /** Writes until it would block, or until at least {@code enough} bytes are unread. */
    final void write(long enough) throws IOException {
        int written;
        do {
            written = ((WritableByteChannel) channel).write(scratch());
            unread += Math.max(written, 0);
        } while (written > 0 && unread < enough);
    }

    void peerDrain() throws IOException {
        while (unread > 0) {
            int read = ((ReadableByteChannel) peer).read(scratch());
            unread = read < 0 ? 0 : unread - read;
        }
    }

    /** One byte at most is under way: TCP would hold back a later one until it is acknowledged. */
    private synchronized void peerSend() throws IOException {
        if (!byteWaits) {
            byteWaits = true;
            ((WritableByteChannel) peer).write(ByteBuffer.allocate(1));
        }
    }

    private void drain() throws IOException {
        byteWaits = false;
        ((ReadableByteChannel) channel).read(scratch());
    }

    private boolean peerSeesEnd() {
        try {
            return ((ReadableByteChannel) peer).read(scratch()) < 0;
        } catch (IOException reset) {
            return true;
        }
    }

    private void leave(Action how) throws IOException {
        peerLeft = true;
        if (how == Action.PEER_SHUTDOWN) {
            ((SocketChannel) peer).shutdownOutput();
        } else if (how == Action.PEER_RESET) {
            discard(peer);
        } else {
            peer.close();
        }
    }
}
