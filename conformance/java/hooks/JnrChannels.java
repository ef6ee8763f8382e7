import java.io.IOException;
import java.nio.channels.Channel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.SelectorProvider;
import java.nio.file.Path;
import jnr.enxio.channels.NativeDeviceChannel;
import jnr.posix.POSIXFactory;
import jnr.unixsocket.UnixServerSocketChannel;
import jnr.unixsocket.UnixSocketAddress;
import jnr.unixsocket.UnixSocketChannel;

/** Opens channels for jnr-enxio, whose provider opens none: the sockets are jnr-unixsocket's. */
final class JnrChannels {
    public static SelectableChannel[] openPipe(SelectorProvider provider) throws IOException {
        int[] ends = new int[2];
        if (POSIXFactory.getNativePOSIX().pipe(ends) != 0) {
            throw new IOException("pipe(2) failed");
        }
        return new SelectableChannel[] {
            new NativeDeviceChannel(provider, ends[0], SelectionKey.OP_READ, false),
            new NativeDeviceChannel(provider, ends[1], SelectionKey.OP_WRITE, false)
        };
    }

    public static SocketChannel[] openUnixPair(SelectorProvider provider) throws IOException {
        return UnixSocketChannel.pair();
    }

    public static SelectableChannel openUnixListener(SelectorProvider provider, Path path)
            throws IOException {
        UnixServerSocketChannel listener = UnixServerSocketChannel.open();
        listener.socket().bind(new UnixSocketAddress(path.toFile()), 128);
        return listener;
    }

    public static Channel connectUnix(SelectorProvider provider, Path path) throws IOException {
        return UnixSocketChannel.open(new UnixSocketAddress(path.toFile()));
    }
}
