import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channel;
import java.nio.channels.DatagramChannel;
import java.nio.channels.Pipe;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.channels.spi.SelectorProvider;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a finding's program may need for its channels. It gets only the members that it names. */
final class World {
    static final SocketAddress LOOPBACK = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    /** Starts to connect the socket, and returns the other end once the handshake is over. */
    static SocketChannel connectToPeer(SocketChannel socket) throws IOException {
        try (ServerSocketChannel listener = ServerSocketChannel.open()) {
            listener.setOption(StandardSocketOptions.SO_RCVBUF, 16 * 1024).bind(LOOPBACK);
            socket.connect(listener.getLocalAddress());
            return listener.accept().setOption(StandardSocketOptions.TCP_NODELAY, true);
        }
    }

    static SocketChannel deaf;

    /** A port where nobody listens. */
    static SocketAddress refusingPort() throws IOException {
        if (deaf == null) {
            deaf = SocketChannel.open().bind(LOOPBACK);
        }
        return deaf.getLocalAddress();
    }

    static ServerSocketChannel congested;

    /** A port that never answers, because its accept queue is full. */
    static SocketAddress silentPort() throws IOException {
        if (congested == null) {
            congested = ServerSocketChannel.open().bind(LOOPBACK, 1);
            SocketChannel.open(congested.getLocalAddress());
            SocketChannel.open(congested.getLocalAddress());
        }
        return congested.getLocalAddress();
    }

    static Path socketPath() throws IOException {
        Path folder = Files.createTempDirectory("nio");
        folder.toFile().deleteOnExit();
        folder.resolve("socket").toFile().deleteOnExit();
        return folder.resolve("socket");
    }

    static SelectableChannel[] openPipe(SelectorProvider provider) throws IOException {
        Pipe pipe = provider.openPipe();
        return new SelectableChannel[] {pipe.source(), pipe.sink()};
    }

    static SocketChannel[] openUnixPair(SelectorProvider provider) throws IOException {
        Path path = socketPath();
        try (ServerSocketChannel listener = openUnixListener(provider, path)) {
            return new SocketChannel[] {connectUnix(provider, path), listener.accept()};
        }
    }

    static ServerSocketChannel openUnixListener(SelectorProvider provider, Path path)
            throws IOException {
        ServerSocketChannel listener = provider.openServerSocketChannel(StandardProtocolFamily.UNIX);
        return listener.bind(UnixDomainSocketAddress.of(path), 128);
    }

    static SocketChannel connectUnix(SelectorProvider provider, Path path) throws IOException {
        SocketChannel client = provider.openSocketChannel(StandardProtocolFamily.UNIX);
        client.connect(UnixDomainSocketAddress.of(path));
        return client;
    }

    /** Accepts from a listener of any class. */
    static boolean acceptOne(SelectableChannel listener) throws Exception {
        return listener instanceof ServerSocketChannel
                ? ((ServerSocketChannel) listener).accept() != null
                : listener.getClass().getMethod("accept").invoke(listener) != null;
    }

    static void sendByte(Channel from) throws IOException {
        ((WritableByteChannel) from).write(ByteBuffer.allocate(1));
    }

    static void sendDatagram(DatagramChannel to) throws IOException {
        try (DatagramChannel sender = DatagramChannel.open()) {
            sender.send(ByteBuffer.allocate(1), to.getLocalAddress());
        }
    }

    static void drainDatagrams(DatagramChannel socket) throws IOException {
        while (socket.receive(ByteBuffer.allocate(1)) != null) {
            // Discard it.
        }
    }

    /** Reads all there is, and says whether it met the end of the stream or a reset. */
    static boolean drain(SelectableChannel channel) {
        try {
            channel.configureBlocking(false);
            int read;
            do {
                read = ((ReadableByteChannel) channel).read(ByteBuffer.allocate(64 * 1024));
            } while (read > 0);
            return read < 0;
        } catch (IOException reset) {
            return true;
        }
    }

    static void fill(Channel channel) {
        try {
            while (((WritableByteChannel) channel).write(ByteBuffer.allocate(64 * 1024)) > 0) {
                // Go on until it would block.
            }
        } catch (IOException noReader) {
            // Then there is nothing to fill.
        }
    }

    /** Queues more than the peer can take, so that no late acknowledgement makes room again. */
    static void fillTcp(SocketChannel socket) throws IOException {
        socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
        socket.setOption(StandardSocketOptions.SO_SNDBUF, 192 * 1024);
        socket.write(ByteBuffer.allocate(64 * 1024));
        socket.setOption(StandardSocketOptions.SO_SNDBUF, 1);
    }

    static void unfillTcp(SocketChannel socket, SocketChannel peer) throws IOException {
        ByteBuffer unread = ByteBuffer.allocate(64 * 1024);
        while (unread.hasRemaining() && peer.read(unread) >= 0) {
            // Go on until it has all that was queued.
        }
        socket.setOption(StandardSocketOptions.SO_SNDBUF, 192 * 1024);
    }
}
