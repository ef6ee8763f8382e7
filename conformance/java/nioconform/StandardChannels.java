package nioconform;

import java.io.IOException;
import java.nio.channels.Channel;
import java.nio.channels.DatagramChannel;
import java.nio.channels.Pipe;
import java.nio.channels.SelectableChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.SelectorProvider;
import java.nio.file.Files;
import java.nio.file.Path;

/** The hook for an ordinary provider, and the pattern for any other. */
final class StandardChannels {
    private StandardChannels() {}

    /** A TCP socket, not connected. */
    public static SocketChannel openTcp(SelectorProvider provider) throws IOException {
        return provider.openSocketChannel();
    }

    /** A TCP listener, not bound. */
    public static ServerSocketChannel openListener(SelectorProvider provider) throws IOException {
        return provider.openServerSocketChannel();
    }

    /** A UDP socket, not bound. */
    public static DatagramChannel openUdp(SelectorProvider provider) throws IOException {
        return provider.openDatagramChannel();
    }

    /** A pipe's source and sink, in that order. */
    public static SelectableChannel[] openPipe(SelectorProvider provider) throws IOException {
        Pipe pipe = provider.openPipe();
        return new SelectableChannel[] {pipe.source(), pipe.sink()};
    }

    /** Two Unix stream sockets, connected to each other. */
    public static SocketChannel[] openUnixPair(SelectorProvider provider) throws Throwable {
        Path path = SocketFiles.next();
        try (ServerSocketChannel listener = (ServerSocketChannel) openUnixListener(provider, path)) {
            return new SocketChannel[] {(SocketChannel) connectUnix(provider, path), listener.accept()};
        } finally {
            Files.deleteIfExists(path);
        }
    }

    /** A Unix listener bound to {@code path}, with a backlog of 128 and an {@code accept()}. */
    public static SelectableChannel openUnixListener(SelectorProvider provider, Path path)
            throws Throwable {
        Object listener = Since16.openUnix(provider, "openServerSocketChannel");
        return ((ServerSocketChannel) listener)
                .bind(Since16.address(path), ListenerEndpoint.MOST_WAITING);
    }

    /** A client connected to the listener at {@code path}. */
    public static Channel connectUnix(SelectorProvider provider, Path path) throws Throwable {
        SocketChannel client = (SocketChannel) Since16.openUnix(provider, "openSocketChannel");
        client.connect(Since16.address(path));
        return client;
    }
}
