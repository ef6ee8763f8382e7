package nioconform;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Standard input and output. The thread that runs the steps also reads them, which saves a hand-over
 * for each; a watchdog takes over the reading while a step is overdue, to notice the end of input.
 */
final class Console {
    private static final long GRACE_MILLIS = 2000;
    private static final long WATCH_EVERY_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long IDLE = Long.MAX_VALUE;

    private final InputStream in = new BufferedInputStream(new FileInputStream(FileDescriptor.in));
    private final OutputStream out = new FileOutputStream(FileDescriptor.out);
    private final Queue<String> readAhead = new ConcurrentLinkedQueue<>();
    private final long origin = System.nanoTime();
    private volatile long overdueAt = IDLE;

    private Console() {}

    static Console open() {
        Console console = new Console();
        Thread watchdog = new Thread(console::watch, "watchdog");
        watchdog.setDaemon(true);
        watchdog.start();
        return console;
    }

    /** The next line, or null at the end of input. */
    String read() {
        if (readAhead.isEmpty()) {
            synchronized (in) {
                if (readAhead.isEmpty() && !fetch()) {
                    return null;
                }
            }
        }
        allow(0);
        return readAhead.remove();
    }

    /** Tells the watchdog that the current step may rightly take this long. */
    void allow(long millis) {
        overdueAt = now() + GRACE_MILLIS + Math.min(millis, IDLE / 2);
    }

    void write(String answer) {
        overdueAt = IDLE;
        try {
            out.write((answer + "\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException nobodyListens) {
            Runtime.getRuntime().halt(1);
        }
    }

    private void watch() {
        while (true) {
            LockSupport.parkNanos(WATCH_EVERY_NANOS);
            while (isOverdue()) {
                if (!fetch() && isOverdue()) {
                    System.err.println("the input ended while a step was stuck");
                    Runtime.getRuntime().halt(1);
                }
            }
        }
    }

    /** Queues one more line. A Reader would spend two more system calls on it. */
    private boolean fetch() {
        synchronized (in) {
            try {
                ByteArrayOutputStream line = new ByteArrayOutputStream();
                int next;
                while ((next = in.read()) >= 0 && next != '\n') {
                    line.write(next);
                }
                return (next >= 0 || line.size() > 0) && readAhead.add(line.toString("UTF-8"));
            } catch (IOException unreadable) {
                return false;
            }
        }
    }

    private boolean isOverdue() {
        return now() > overdueAt;
    }

    private long now() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - origin);
    }
}
