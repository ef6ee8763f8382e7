import java.io.IOException;
import java.nio.channels.Channel;
import java.nio.channels.Pipe;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.SelectorProvider;
import java.nio.file.Path;
import org.newsclub.net.unix.AFUNIXSelectorProvider;
import org.newsclub.net.unix.AFUNIXSocketAddress;
import org.newsclub.net.unix.AFUNIXSocketChannel;
import org.newsclub.net.unix.AFUNIXSocketPair;

/** Opens the channels of junixsocket. */
final class JunixsocketChannels {
    public static SelectableChannel[] openPipe(SelectorProvider provider) throws IOException {
        Pipe pipe = provider.openPipe();
        return new SelectableChannel[] {pipe.source(), pipe.sink()};
    }

    public static SocketChannel[] openUnixPair(SelectorProvider provider) throws IOException {
        AFUNIXSocketPair<AFUNIXSocketChannel> pair =
                ((AFUNIXSelectorProvider) provider).openSocketChannelPair();
        return new SocketChannel[] {pair.getFirst(), pair.getSecond()};
    }

    public static SelectableChannel openUnixListener(SelectorProvider provider, Path path)
            throws IOException {
        return provider.openServerSocketChannel().bind(AFUNIXSocketAddress.of(path), 128);
    }

    public static Channel connectUnix(SelectorProvider provider, Path path) throws IOException {
        return AFUNIXSocketChannel.open(AFUNIXSocketAddress.of(path));
    }
}
