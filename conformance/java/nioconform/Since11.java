package nioconform;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.function.Consumer;

/** The methods that came with Java 11, called so that the driver still compiles on Java 8. */
final class Since11 {
    private static final MethodHandle INTEREST_OR =
            find(SelectionKey.class, "interestOpsOr", int.class);
    private static final MethodHandle INTEREST_AND =
            find(SelectionKey.class, "interestOpsAnd", int.class);
    private static final MethodHandle SELECT_NOW =
            find(Selector.class, "selectNow", Consumer.class);
    private static final MethodHandle SELECT = find(Selector.class, "select", Consumer.class);
    private static final MethodHandle SELECT_TIMED =
            find(Selector.class, "select", Consumer.class, long.class);

    private Since11() {}

    static int interestOpsOr(SelectionKey key, int ops) throws Throwable {
        return (int) present(INTEREST_OR).invokeExact(key, ops);
    }

    static int interestOpsAnd(SelectionKey key, int ops) throws Throwable {
        return (int) present(INTEREST_AND).invokeExact(key, ops);
    }

    static int selectNow(Selector selector, Consumer<SelectionKey> action) throws Throwable {
        return (int) present(SELECT_NOW).invokeExact(selector, action);
    }

    static int select(Selector selector, Consumer<SelectionKey> action) throws Throwable {
        return (int) present(SELECT).invokeExact(selector, action);
    }

    static int select(Selector selector, Consumer<SelectionKey> action, long millis)
            throws Throwable {
        return (int) present(SELECT_TIMED).invokeExact(selector, action, millis);
    }

    private static MethodHandle present(MethodHandle method) {
        Refusal.supportedIf(method != null);
        return method;
    }

    private static MethodHandle find(Class<?> owner, String name, Class<?>... parameters) {
        try {
            MethodType type = MethodType.methodType(int.class, parameters);
            return MethodHandles.publicLookup().findVirtual(owner, name, type);
        } catch (ReflectiveOperationException olderJava) {
            return null;
        }
    }
}
