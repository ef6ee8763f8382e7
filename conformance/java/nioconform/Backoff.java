package nioconform;

import java.util.concurrent.locks.LockSupport;

/**
 * The pauses between looks at another thread, which unparks this one when it is done. They grow
 * with the wait. A yield would not do: it gives a whole time slice to any busy process.
 */
final class Backoff {
    private static final long LONGEST_NANOS = 1_000_000;

    private final long start = System.nanoTime();

    void pause() {
        long waited = System.nanoTime() - start;
        LockSupport.parkNanos(Math.min(1 + waited / 8, LONGEST_NANOS));
    }
}
