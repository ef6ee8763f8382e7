package nioconform;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.Channel;
import java.nio.channels.DatagramChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;

/** The sockets that all scenarios connect to. Each is opened on first use and never closed. */
final class Loopback {
    static final SocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private static final int MOST_FILLERS = 16;

    private final List<Channel> fillers = new ArrayList<>();
    private ServerSocketChannel acceptor;
    private SocketChannel deaf;
    private ServerSocketChannel congested;
    private DatagramChannel sender;

    /** Starts a non-blocking connect, and returns the other end once the handshake is over. */
    SocketChannel connect(SocketChannel socket) throws IOException {
        if (acceptor == null) {
            acceptor = ServerSocketChannel.open();
            acceptor.setOption(StandardSocketOptions.SO_RCVBUF, TcpEndpoint.PEER_BUFFER);
            acceptor.bind(ANY_PORT);
        }
        socket.configureBlocking(false);
        socket.connect(acceptor.getLocalAddress());
        return acceptor.accept();
    }

    /** A port that refuses. It stays bound, so that nobody else can come to listen there. */
    SocketAddress refusingPort() throws IOException {
        if (deaf == null) {
            deaf = SocketChannel.open().bind(ANY_PORT);
        }
        return deaf.getLocalAddress();
    }

    /** A port that never answers, because its accept queue is full. */
    SocketAddress silentPort() throws IOException {
        if (congested == null) {
            congested = ServerSocketChannel.open().bind(ANY_PORT, 1);
            while (fillers.size() < MOST_FILLERS && queueAt(congested.getLocalAddress())) {
                // The kernel queues a few more than the backlog.
            }
        }
        Refusal.supportedIf(fillers.size() < MOST_FILLERS);
        return congested.getLocalAddress();
    }

    DatagramChannel sender() throws IOException {
        if (sender == null) {
            sender = DatagramChannel.open().bind(ANY_PORT);
        }
        return sender;
    }

    private boolean queueAt(SocketAddress address) throws IOException {
        SocketChannel filler = SocketChannel.open();
        filler.configureBlocking(false);
        if (filler.connect(address) || filler.finishConnect()) {
            return fillers.add(filler);
        }
        filler.close();
        return false;
    }
}
