import java.io.IOException;
import java.net.SocketAddress;
import java.nio.channels.Channel;
import java.nio.channels.Pipe;
import java.nio.channels.SelectableChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.SelectorProvider;
import java.nio.file.Path;
import java.util.UUID;
import org.newsclub.net.unix.AFUNIXSocketAddress;
import org.newsclub.net.unix.AFUNIXSocketChannel;

/** Opens the channels of junixsocket. */
final class JunixsocketChannels {
    public static SelectableChannel[] openPipe(SelectorProvider provider) throws IOException {
        Pipe pipe = provider.openPipe();
        return new SelectableChannel[] {pipe.source(), pipe.sink()};
    }

    /** Not by openSocketChannelPair(), which leaves two descriptors open in version 2.6.1. */
    public static SocketChannel[] openUnixPair(SelectorProvider provider) throws IOException {
        SocketAddress address = AFUNIXSocketAddress.inAbstractNamespace("nio-" + UUID.randomUUID());
        try (ServerSocketChannel listener = provider.openServerSocketChannel().bind(address)) {
            return new SocketChannel[] {AFUNIXSocketChannel.open(address), listener.accept()};
        }
    }

    public static SelectableChannel openUnixListener(SelectorProvider provider, Path path)
            throws IOException {
        return provider.openServerSocketChannel().bind(AFUNIXSocketAddress.of(path), 128);
    }

    public static Channel connectUnix(SelectorProvider provider, Path path) throws IOException {
        return AFUNIXSocketChannel.open(AFUNIXSocketAddress.of(path));
    }
}
