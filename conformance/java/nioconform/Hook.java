package nioconform;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.channels.Channel;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.SelectorProvider;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The class that opens the provider's channels: {@link StandardChannels}, or a user's with some of
 * the same static methods. They are found by name, so a hook compiles against the JDK alone.
 */
final class Hook {
    private final Map<String, Method> methods = new HashMap<>();
    private final SelectorProvider provider;

    private Hook(SelectorProvider provider) {
        this.provider = provider;
    }

    static Hook load(String name, SelectorProvider provider) throws BadSetup {
        Hook hook = new Hook(provider);
        try {
            for (Method method : Class.forName(name).getMethods()) {
                hook.adopt(method);
            }
        } catch (ClassNotFoundException | LinkageError failure) {
            throw BadSetup.loading("channels class", name, failure);
        }
        if (hook.methods.isEmpty()) {
            throw new BadSetup(name + " has no public static method such as openTcp or openPipe");
        }
        return hook;
    }

    /** Keeps {@code method} if it has the name of a standard one, whose shape it must then have. */
    private void adopt(Method method) throws BadSetup {
        for (Method standard : StandardChannels.class.getMethods()) {
            if (!Modifier.isStatic(standard.getModifiers())
                    || !standard.getName().equals(method.getName())) {
                continue;
            }
            if (!Modifier.isStatic(method.getModifiers())
                    || !Arrays.equals(method.getParameterTypes(), standard.getParameterTypes())
                    || !standard.getReturnType().isAssignableFrom(method.getReturnType())) {
                throw new BadSetup(method + " must have the shape of " + standard);
            }
            method.setAccessible(true);
            methods.put(method.getName(), method);
        }
    }

    SocketChannel openTcp() throws Throwable {
        return (SocketChannel) call("openTcp", provider);
    }

    ServerSocketChannel openListener() throws Throwable {
        return (ServerSocketChannel) call("openListener", provider);
    }

    DatagramChannel openUdp() throws Throwable {
        return (DatagramChannel) call("openUdp", provider);
    }

    SelectableChannel[] openPipe() throws Throwable {
        return (SelectableChannel[]) call("openPipe", provider);
    }

    SocketChannel[] openUnixPair() throws Throwable {
        return (SocketChannel[]) call("openUnixPair", provider);
    }

    SelectableChannel openUnixListener(Path path) throws Throwable {
        return (SelectableChannel) call("openUnixListener", provider, path);
    }

    Channel connectUnix(Path path) throws Throwable {
        return (Channel) call("connectUnix", provider, path);
    }

    private Object call(String name, Object... arguments) throws Throwable {
        Refusal.supportedIf(methods.containsKey(name));
        return invoke(methods.get(name), null, arguments);
    }

    /** Calls {@code method}, and throws what it throws. */
    static Object invoke(Method method, Object receiver, Object... arguments) throws Throwable {
        try {
            return method.invoke(receiver, arguments);
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
    }
}
