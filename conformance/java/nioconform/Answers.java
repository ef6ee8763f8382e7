package nioconform;

import java.io.IOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.IllegalBlockingModeException;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Writes what a call returned or threw as a result of the scenario language. */
final class Answers {
    /** The exceptions that have a word of their own, which their subclasses share. */
    private static final List<Class<?>> NAMED =
            Arrays.asList(
                    ClosedChannelException.class,
                    ClosedSelectorException.class,
                    CancelledKeyException.class,
                    IllegalBlockingModeException.class);

    private Answers() {}

    static String of(Call call) {
        try {
            Object result = call.perform();
            return result == null ? "none" : result.toString();
        } catch (Refusal refusal) {
            return refusal.getMessage();
        } catch (IOException failure) {
            Descriptors.haltIfUsedUp();
            return "!" + word(failure);
        } catch (Throwable failure) {
            return "!" + word(failure);
        }
    }

    static StringJoiner set() {
        return new StringJoiner(" ", "{", "}");
    }

    private static String word(Throwable failure) {
        for (Class<?> named : NAMED) {
            if (named.isInstance(failure)) {
                return word(named);
            }
        }
        return failure instanceof IOException ? "Io" : word(failure.getClass());
    }

    private static String word(Class<?> type) {
        if (type.isAnonymousClass()) {
            return word(type.getSuperclass());
        }
        String name = type.getSimpleName();
        int suffix = name.lastIndexOf("Exception");
        return suffix > 0 ? name.substring(0, suffix) : name;
    }
}
