import java.io.Closeable;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** What a finding's program may need to repeat a race. It gets only the members that it names. */
final class Races extends Calls {
    /** A call of a race, with its answer and the ticks of a shared clock that surround it. */
    static class RacedCall {
        final Callable<?> call;
        Thread thread;
        volatile String answer = "blocked";
        volatile int called = -1;
        volatile int returned = Integer.MAX_VALUE;

        RacedCall(Callable<?> call) {
            this.call = call;
        }

        boolean gave(String expected) {
            return called >= 0 && answer.equals(expected);
        }

        boolean endedBefore(RacedCall other) {
            return returned < other.called;
        }
    }

    static RacedCall[] inTurn(RacedCall... calls) {
        return calls;
    }

    /** Starts a thread for each row of calls, all at once, and waits a second for each. */
    static void race(RacedCall[]... rows) throws InterruptedException {
        AtomicInteger absent = new AtomicInteger(rows.length);
        AtomicInteger clock = new AtomicInteger();
        List<Thread> threads = new ArrayList<>();
        for (RacedCall[] row : rows) {
            Thread thread = new Thread(() -> {
                absent.decrementAndGet();
                while (absent.get() > 0) {
                    Thread.yield();
                }
                for (RacedCall raced : row) {
                    dawdle();
                    raced.called = clock.getAndIncrement();
                    raced.answer = attempt(raced.call);
                    raced.returned = clock.getAndIncrement();
                }
            });
            threads.add(thread);
            for (RacedCall raced : row) {
                raced.thread = thread;
            }
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join(1000);
        }
    }

    /** Spins for up to 2 microseconds, and now and then for up to 50. */
    static void dawdle() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        long until = System.nanoTime() + random.nextInt(random.nextInt(4) == 0 ? 50_000 : 2_000);
        while (System.nanoTime() - until < 0) {
            // Spin.
        }
    }

    interface Trial {
        void run() throws Exception;
    }

    /** Repeats the trial for ten seconds, unless it ends the program. */
    static void repeat(Trial trial) throws Exception {
        int trials = 0;
        for (long start = System.nanoTime(); System.nanoTime() - start < 10e9; trials++) {
            trial.run();
            for (Closeable opened : OPENED) {
                discard(opened);
            }
            OPENED.clear();
        }
        System.out.printf("PASS: the fault did not show in %d trials%n", trials);
        System.exit(0);
    }

    static final List<Closeable> OPENED = new ArrayList<>();

    /** Has it closed after the trial. */
    static <T extends Closeable> T forTrial(T opened) {
        OPENED.add(opened);
        return opened;
    }

    /** Closes a TCP socket with a reset, so that the trials do not use up the ports. */
    static void discard(Closeable opened) throws IOException {
        try {
            ((SocketChannel) opened).setOption(StandardSocketOptions.SO_LINGER, 0);
        } catch (IOException | RuntimeException noOpenTcpSocket) {
            // Then it holds no port.
        }
        opened.close();
    }
}
