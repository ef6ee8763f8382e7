package nioconform;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Tells from outside the selector whether one thread is blocked in its selection. */
final class Sleep {
    private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final List<String> POLL_CALLS = pollCalls(System.getProperty("os.arch"));

    private final Thread thread = Thread.currentThread();
    private final byte[] text = new byte[64];
    private final RandomAccessFile stat;
    private final RandomAccessFile syscall;

    private Sleep(RandomAccessFile stat, RandomAccessFile syscall) {
        this.stat = stat;
        this.syscall = syscall;
    }

    static Sleep ofCurrentThread() {
        return new Sleep(open("stat"), open("syscall"));
    }

    boolean isWaitingForEvents(BooleanSupplier inSelection) {
        if (stat == null || syscall == null || POLL_CALLS.isEmpty()) {
            return holdsQuietly(inSelection);
        }
        // A selector written in plain Java waits on a lock or a queue, and never polls.
        return isPolling() || holdsQuietly(() -> isWaitingInJava() && inSelection.getAsBoolean());
    }

    /** The state is read first: a thread that is just being woken still shows its system call. */
    private boolean isPolling() {
        String status = read(stat);
        if (!status.startsWith(") S", status.lastIndexOf(')'))) {
            return false;
        }
        String call = read(syscall);
        return POLL_CALLS.contains(call.substring(0, Math.max(call.indexOf(' '), 0)));
    }

    private boolean isWaitingInJava() {
        Thread.State state = thread.getState();
        boolean waiting = state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
        // Java still calls a thread waiting when it is only queueing for a core.
        return waiting && read(stat).contains(") S");
    }

    private static boolean holdsQuietly(BooleanSupplier condition) {
        long start = System.nanoTime();
        Backoff backoff = new Backoff();
        while (condition.getAsBoolean()) {
            if (System.nanoTime() - start > QUIET_NANOS) {
                return true;
            }
            backoff.pause();
        }
        return false;
    }

    private String read(RandomAccessFile file) {
        try {
            file.seek(0);
            return new String(text, 0, file.read(text), StandardCharsets.ISO_8859_1);
        } catch (IOException failure) {
            throw new IllegalStateException("cannot read a thread's state from /proc", failure);
        }
    }

    private static RandomAccessFile open(String name) {
        try {
            return new RandomAccessFile("/proc/thread-self/" + name, "r");
        } catch (IOException notLinux) {
            return null;
        }
    }

    /** The numbers of poll, select, epoll_wait, their variants, io_uring_enter and a restart. */
    private static List<String> pollCalls(String architecture) {
        switch (architecture) {
            case "amd64":
                return Arrays.asList("7", "23", "219", "232", "270", "271", "281", "426", "441");
            case "aarch64":
            case "riscv64":
                return Arrays.asList("22", "72", "73", "128", "426", "441");
            default:
                return Collections.emptyList();
        }
    }
}
