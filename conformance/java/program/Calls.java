import static java.nio.channels.SelectionKey.OP_ACCEPT;
import static java.nio.channels.SelectionKey.OP_CONNECT;
import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;

import java.io.IOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.spi.SelectorProvider;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** What a finding's program may need to make its calls. It gets only the members that it names. */
class Calls {
    /** Ends the program: with 0 if the call gives an allowed answer, and otherwise with 1. */
    static void check(Callable<?> call, String... allowed) {
        new Timer().schedule(new TimerTask() {
            @Override
            public void run() {
                conclude("no answer in 5 s", allowed);
            }
        }, 5000);
        conclude(attempt(call), allowed);
    }

    static void conclude(String seen, String... allowed) {
        boolean right = Arrays.asList(allowed).contains(seen);
        System.out.printf("%s: saw %s; allowed: %s%n",
                right ? "PASS" : "FAIL", seen, String.join(" or ", allowed));
        System.exit(right ? 0 : 1);
    }

    /** What the call returns, or the name of what it throws. */
    static String attempt(Callable<?> call) {
        try {
            return String.valueOf(call.call());
        } catch (ClosedChannelException closed) {
            return "ClosedChannelException";
        } catch (IOException failure) {
            return "IOException";
        } catch (Throwable failure) {
            return failure.getClass().getSimpleName();
        }
    }

    interface Restart {
        void run() throws Exception;
    }

    static int triesLeft = 20;

    /** Several answers are right here, and what follows is about one: starts over until it comes. */
    static void assume(Callable<?> call, String answer, Restart restart) throws Exception {
        String seen = attempt(call);
        if (!seen.equals(answer)) {
            if (--triesLeft > 0) {
                restart.run();
            }
            System.out.printf("SKIP: saw %s, and this program is about %s%n", seen, answer);
            System.exit(0);
        }
    }

    static SelectorProvider loadProvider(String className) throws Exception {
        Class<?> type = Class.forName(className);
        for (String factory : Arrays.asList("provider", "getInstance")) {
            for (java.lang.reflect.Method method : type.getMethods()) {
                if (method.getName().equals(factory)
                        && java.lang.reflect.Modifier.isStatic(method.getModifiers())
                        && method.getParameterCount() == 0
                        && method.getDeclaringClass() != SelectorProvider.class) {
                    return (SelectorProvider) method.invoke(null);
                }
            }
        }
        return (SelectorProvider) type.getConstructor().newInstance();
    }

    static final Map<Object, String> NAMES = new IdentityHashMap<>();

    static String nameOf(Object object) {
        return object == null ? "null" : NAMES.getOrDefault(object, "a new object");
    }

    static String namesOf(Collection<SelectionKey> keys) {
        List<String> found = new ArrayList<>();
        keys.forEach(key -> found.add(nameOf(key)));
        return braced(found);
    }

    static String braced(List<String> items) {
        Collections.sort(items);
        return "{" + String.join(" ", items) + "}";
    }

    static String ops(int bits) {
        int[] all = {OP_READ, OP_WRITE, OP_CONNECT, OP_ACCEPT};
        String[] words = {"READ", "WRITE", "CONNECT", "ACCEPT"};
        StringJoiner text = new StringJoiner("|").setEmptyValue("none");
        for (int i = 0; i < all.length; i++) {
            if ((bits & all[i]) != 0) {
                text.add(words[i]);
                bits &= ~all[i];
            }
        }
        return bits == 0 ? text.toString() : text.add("0x" + Integer.toHexString(bits)).toString();
    }

    static boolean removeByIterator(Collection<SelectionKey> keys, SelectionKey key) {
        for (java.util.Iterator<SelectionKey> walk = keys.iterator(); walk.hasNext(); ) {
            if (walk.next() == key) {
                walk.remove();
                return true;
            }
        }
        return false;
    }

    /** The selection's result, or "timeout" if it found nothing in its whole time. */
    static String timed(long millis, Callable<?> selection) throws Exception {
        long start = System.nanoTime();
        String result = selection.call().toString();
        boolean expired = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) >= millis;
        return expired && (result.equals("0") || result.equals("{}")) ? "timeout" : result;
    }

    interface CallbackSelection {
        int select(Consumer<SelectionKey> action) throws IOException;
    }

    /** The keys that the selection passes to its action, each with its ready set. */
    static String callbacks(CallbackSelection selection) throws IOException {
        List<String> seen = new ArrayList<>();
        int count = selection.select(key -> seen.add(sighting(key)));
        return count == seen.size() ? braced(seen) : "a count of " + count + " for " + braced(seen);
    }

    static String sighting(SelectionKey key) {
        try {
            return nameOf(key) + ":" + ops(key.readyOps());
        } catch (CancelledKeyException cancelled) {
            return nameOf(key) + ":none";
        }
    }

    interface FirstCallback {
        void run(String first) throws Exception;
    }

    /** Runs the body inside the first callback of selectNow, and gives what the later ones see. */
    static String inFirstCallback(Selector selector, FirstCallback body) throws IOException {
        boolean[] entered = {false};
        return callbacks(action -> selector.selectNow(key -> {
            if (entered[0]) {
                action.accept(key);
                return;
            }
            entered[0] = true;
            try {
                body.run("{" + sighting(key) + "}");
            } catch (RuntimeException failure) {
                throw failure;
            } catch (Exception failure) {
                throw new IllegalStateException(failure);
            }
        }) - (entered[0] ? 1 : 0));
    }

    /** What the first callback of selectNow sees. */
    static String firstCallback(Selector selector) throws IOException {
        String[] seen = {"{}"};
        inFirstCallback(selector, first -> seen[0] = first);
        return seen[0];
    }

    static class ThrownByCallback extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** Makes selections beside the main thread, and keeps one interrupt status across them. */
    static class SelectingThread {
        private volatile boolean interrupted;
        private Thread thread;
        private FutureTask<Object> task;

        /** The call's result, or "blocked" if it has none after a second. */
        Object start(Callable<?> call) throws Exception {
            task = new FutureTask<>(() -> {
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
                try {
                    return call.call();
                } finally {
                    interrupted = Thread.interrupted();
                }
            });
            thread = new Thread(task);
            thread.setDaemon(true);
            thread.start();
            return join();
        }

        /** The call's result, however long it takes. */
        Object run(Callable<?> call) throws Exception {
            start(call);
            thread.join();
            return join();
        }

        Object join() throws Exception {
            try {
                return task.get(1, TimeUnit.SECONDS);
            } catch (TimeoutException waiting) {
                return "blocked";
            } catch (ExecutionException failure) {
                throw failure.getCause() instanceof Exception ? (Exception) failure.getCause() : failure;
            }
        }

        /** Gives a blocked selection the time to react to the last call. */
        void settle() throws InterruptedException {
            thread.join(1000);
        }

        void interrupt() {
            if (task == null || task.isDone()) {
                interrupted = true;
            } else {
                thread.interrupt();
            }
        }
    }
}
