package nioconform;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.channels.spi.SelectorProvider;
import java.util.Arrays;

/** Turns a class name into a working provider. */
final class Providers {
    private Providers() {}

    static SelectorProvider load(String name) throws BadSetup {
        try {
            Class<?> type = Class.forName(name);
            if (!SelectorProvider.class.isAssignableFrom(type)) {
                throw new BadSetup(name + " does not extend " + SelectorProvider.class.getName());
            }
            SelectorProvider provider = instantiate(type);
            // A missing native library shows now, and not as a wrong answer to the first step.
            provider.openSelector().close();
            return provider;
        } catch (ReflectiveOperationException | IOException | RuntimeException | Error failure) {
            throw BadSetup.loading("provider", name, failure);
        }
    }

    private static SelectorProvider instantiate(Class<?> type)
            throws ReflectiveOperationException, BadSetup {
        if (type.getName().startsWith("sun.nio.ch.")) {
            // The module system lets only the JDK itself construct these.
            System.setProperty(SelectorProvider.class.getName(), type.getName());
            return SelectorProvider.provider();
        }
        for (String name : Arrays.asList("provider", "getInstance")) {
            for (Method method : type.getMethods()) {
                if (method.getName().equals(name) && isFactory(method)) {
                    return (SelectorProvider) method.invoke(null);
                }
            }
        }
        try {
            return (SelectorProvider) type.getConstructor().newInstance();
        } catch (NoSuchMethodException missing) {
            throw new BadSetup(
                    type.getName()
                            + " needs a public constructor without arguments,"
                            + " or a public static provider() or getInstance()");
        }
    }

    /** Every provider inherits a static {@code provider()}, which gives the JDK's own. */
    private static boolean isFactory(Method method) {
        return Modifier.isStatic(method.getModifiers())
                && method.getParameterCount() == 0
                && method.getDeclaringClass() != SelectorProvider.class;
    }
}
