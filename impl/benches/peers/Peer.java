import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;

/**
 * The benchmark's workloads on the JDK's selector; the Rust files in workloads/ describe them.
 *
 * <p>Arguments: STEPS WORKLOAD [ARGUMENT...]. It warms up and prints its version. Then each line of
 * input says whether to use the callback form, and gets the answer "NANOSECONDS CHECKSUM".
 */
public final class Peer {
    private static final int KEYS = 1000;
    private static final int ACTIVE = 100;
    private static final int MESSAGE = 64;
    /** The most keys that one of the JDK's selections reports. */
    private static final int BATCH_LIMIT = 1024;
    private static final int READ = SelectionKey.OP_READ;
    private static final int READ_WRITE = READ | SelectionKey.OP_WRITE;
    private static final long WARM_UP_NANOS = 800_000_000L;

    private interface Step {
        void run() throws IOException;
    }

    private final int steps;
    private final boolean callback;
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final Selector selector = open(Selector.open());
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(256);
    private final Consumer<SelectionKey> count = this::count;
    private long checksum;
    private volatile int turn;

    private Peer(int steps, boolean callback) throws IOException {
        this.steps = steps;
        this.callback = callback;
    }

    public static void main(String[] args) throws Exception {
        long start = System.nanoTime();
        for (int round = 0; round < 6 || System.nanoTime() - start < WARM_UP_NANOS; round++) {
            sample(args, round % 2 == 0);
        }
        System.out.println(System.getProperty("java.vm.name") + " " + Runtime.version());
        var requests = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = requests.readLine()) != null; ) {
            System.out.println(sample(args, Boolean.parseBoolean(line)));
        }
    }

    private static String sample(String[] args, boolean callback) throws Exception {
        var peer = new Peer(Integer.parseInt(args[0]), callback);
        long nanos = switch (args[1]) {
            case "stay-ready" -> peer.stayReady(
                    Integer.parseInt(args[2]), Integer.parseInt(args[3]), Boolean.parseBoolean(args[4]));
            case "change-back" -> peer.changeBack();
            case "suspend-resume" -> peer.alternate(0);
            case "toggle-write" -> peer.alternate(READ_WRITE);
            case "lifecycle" -> peer.lifecycle(Integer.parseInt(args[2]), Integer.parseInt(args[3]));
            case "wake-self" -> peer.wakeSelf();
            case "wake-other" -> peer.wakeOther();
            case "chain" -> peer.chain();
            case "echo" -> peer.echo();
            default -> throw new IllegalArgumentException("no workload " + args[1]);
        };
        for (AutoCloseable resource : peer.opened) {
            resource.close();
        }
        return nanos + " " + peer.checksum;
    }

    private long stayReady(int keys, int ready, boolean blocking) throws IOException {
        SocketChannel[] streams = pairedStreams(keys);
        register(selector, streams);
        for (int id = 0; id < ready; id++) {
            streams[id ^ 1].write(buffer.clear().limit(1));
        }
        // The kernel hands the ready keys over in rotation, so these selections report each once.
        int selections = Math.max(1, ready / BATCH_LIMIT);
        return time(() -> {
            for (int i = 0; i < selections; i++) {
                select(selector, blocking, count);
            }
        });
    }

    private long changeBack() throws IOException {
        SelectionKey[] keys = register(selector, pairedStreams(KEYS));
        return time(() -> {
            for (SelectionKey key : keys) {
                key.interestOps(READ_WRITE);
                key.interestOps(READ);
            }
            select(selector, false, count);
        });
    }

    private long alternate(int other) throws IOException {
        SelectionKey[] keys = register(selector, pairedStreams(KEYS));
        int[] interests = {other, READ};
        return time(() -> {
            for (int interest : interests) {
                for (SelectionKey key : keys) {
                    key.interestOps(interest);
                }
                select(selector, false, count);
            }
        });
    }

    private long lifecycle(int size, int selections) throws IOException {
        SocketChannel[] streams = pairedStreams(size);
        var keys = new SelectionKey[size];
        var ids = new Integer[size];
        Arrays.setAll(ids, id -> id);
        return time(() -> {
            for (int id = 0; id < size; id++) {
                keys[id] = streams[id].register(selector, READ, ids[id]);
            }
            for (int i = 0; i < selections; i++) {
                select(selector, false, count);
            }
            for (SelectionKey key : keys) {
                key.cancel();
            }
            select(selector, false, count);
        });
    }

    private long wakeSelf() throws IOException {
        register(selector, pairedStreams(2));
        return time(() -> select(selector.wakeup(), true, count));
    }

    private long wakeOther() throws Exception {
        Selector there = open(Selector.open());
        register(selector, pairedStreams(2));
        register(there, pairedStreams(2));
        String[] cores = allowedCores();
        var answers = new FutureTask<Void>(() -> {
            pin(cores[cores.length - 1]);
            for (int i = 0; i < warmUp() + steps; i++) {
                awaitTurn(there, 1);
                turn = 0;
                selector.wakeup();
            }
            return null;
        });
        var asks = new FutureTask<Long>(() -> {
            pin(cores[0]);
            return time(() -> {
                turn = 1;
                there.wakeup();
                awaitTurn(selector, 0);
            });
        });
        new Thread(answers).start();
        new Thread(asks).start();
        answers.get();
        return asks.get();
    }

    private void awaitTurn(Selector on, int mine) throws IOException {
        while (turn != mine) {
            select(on, true, count);
        }
    }

    private long chain() throws IOException {
        SocketChannel[] ends = pairedStreams(2 * KEYS);
        var readers = new SocketChannel[KEYS];
        Arrays.setAll(readers, id -> ends[2 * id]);
        register(selector, readers);
        for (int id = 0; id < KEYS; id += KEYS / ACTIVE) {
            ends[2 * id + 1].write(buffer.clear().limit(1));
        }
        Consumer<SelectionKey> passOn = key -> {
            int id = (Integer) key.attachment();
            count(key);
            copy(readers[id], ends[2 * ((id + 1) % KEYS) + 1]);
        };
        return time(() -> select(selector, true, passOn));
    }

    private long echo() throws IOException {
        ServerSocketChannel listener = open(ServerSocketChannel.open());
        listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        var clients = new SocketChannel[KEYS];
        var streams = new SocketChannel[KEYS];
        for (int id = 0; id < KEYS; id++) {
            clients[id] = connect(listener.getLocalAddress());
            clients[id].setOption(StandardSocketOptions.SO_LINGER, 0);
            streams[id] = accept(listener);
        }
        register(selector, streams);
        Consumer<SelectionKey> answer = key -> copy((SocketChannel) key.channel(), (SocketChannel) key.channel());
        return time(() -> {
            for (SocketChannel client : clients) {
                client.write(buffer.clear().limit(MESSAGE));
            }
            for (long end = checksum + KEYS * MESSAGE; checksum < end; ) {
                select(selector, true, answer);
            }
            for (SocketChannel client : clients) {
                for (buffer.clear().limit(MESSAGE); buffer.hasRemaining(); ) {
                    client.read(buffer);
                }
            }
        });
    }

    private void copy(SocketChannel from, SocketChannel to) {
        try {
            from.read(buffer.clear());
            checksum += to.write(buffer.flip());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void count(SelectionKey key) {
        checksum += (Integer) key.attachment() + (key.isWritable() ? 1 << 20 : 1);
    }

    private void select(Selector on, boolean blocking, Consumer<SelectionKey> action) throws IOException {
        if (callback && blocking) {
            on.select(action);
        } else if (callback) {
            on.selectNow(action);
        } else if ((blocking ? on.select() : on.selectNow()) > 0) {
            Set<SelectionKey> selected = on.selectedKeys();
            selected.forEach(action);
            selected.clear();
        }
    }

    private int warmUp() {
        return Math.max(steps / 4, 4);
    }

    private long time(Step step) throws IOException {
        repeat(warmUp(), step);
        checksum = steps;
        long start = System.nanoTime();
        repeat(steps, step);
        return System.nanoTime() - start;
    }

    private static void repeat(int times, Step step) throws IOException {
        for (int i = 0; i < times; i++) {
            step.run();
        }
    }

    private static SelectionKey[] register(Selector with, SocketChannel[] streams) throws IOException {
        var keys = new SelectionKey[streams.length];
        for (int id = 0; id < streams.length; id++) {
            keys[id] = streams[id].register(with, READ, id);
        }
        with.selectNow();
        return keys;
    }

    private SocketChannel[] pairedStreams(int size) throws IOException {
        ServerSocketChannel listener = open(ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(null));
        var address = (UnixDomainSocketAddress) listener.getLocalAddress();
        var streams = new SocketChannel[size + size % 2];
        for (int id = 0; id < size; id += 2) {
            streams[id] = connect(address);
            streams[id + 1] = accept(listener);
        }
        Files.delete(address.getPath());
        return streams;
    }

    private SocketChannel connect(SocketAddress address) throws IOException {
        return nonBlocking(SocketChannel.open(address));
    }

    private SocketChannel accept(ServerSocketChannel listener) throws IOException {
        return nonBlocking(listener.accept());
    }

    private SocketChannel nonBlocking(SocketChannel stream) throws IOException {
        stream.configureBlocking(false);
        return open(stream);
    }

    private <T extends AutoCloseable> T open(T resource) {
        opened.add(resource);
        return resource;
    }

    /** The ends of the ranges of cores that this process may use. */
    private static String[] allowedCores() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("Cpus_allowed_list:"))
                .flatMap(line -> Arrays.stream(line.split("\\s+")[1].split("[-,]")))
                .toArray(String[]::new);
    }

    private static void pin(String core) throws IOException, InterruptedException {
        String thread = Files.readSymbolicLink(Path.of("/proc/thread-self")).getFileName().toString();
        if (new ProcessBuilder("taskset", "-cp", core, thread).start().waitFor() != 0) {
            throw new IOException("taskset could not pin thread " + thread);
        }
    }
}
