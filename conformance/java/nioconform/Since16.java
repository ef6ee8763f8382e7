package nioconform;

import java.lang.reflect.Method;
import java.net.ProtocolFamily;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.spi.SelectorProvider;
import java.nio.file.Path;

/** Unix sockets, which came with Java 16, opened so that the driver still compiles on Java 8. */
final class Since16 {
    private static final Method ADDRESS_OF = findAddressOf();

    private Since16() {}

    /** Calls the provider's method of this name for the UNIX protocol family. */
    static Object openUnix(SelectorProvider provider, String name) throws Throwable {
        Refusal.supportedIf(ADDRESS_OF != null);
        Method open = SelectorProvider.class.getMethod(name, ProtocolFamily.class);
        return Hook.invoke(open, provider, StandardProtocolFamily.valueOf("UNIX"));
    }

    static SocketAddress address(Path path) throws Throwable {
        return (SocketAddress) Hook.invoke(ADDRESS_OF, null, path);
    }

    private static Method findAddressOf() {
        try {
            return Class.forName("java.net.UnixDomainSocketAddress").getMethod("of", Path.class);
        } catch (ReflectiveOperationException olderJava) {
            return null;
        }
    }
}
