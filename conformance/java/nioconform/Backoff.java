package nioconform;

import java.util.concurrent.locks.LockSupport;

/**
 * Waits for another thread. Spinning is quickest while that thread has a core of its own; after
 * that this one parks, since a yield would give a whole time slice to any busy process.
 */
final class Backoff {
    private static final long SPIN_NANOS = Long.getLong("spin", 30_000);
    private static final long LONGEST_PARK_NANOS = 1_000_000;

    private final long start = System.nanoTime();

    void pause() {
        long waited = System.nanoTime() - start;
        if (waited > SPIN_NANOS) {
            LockSupport.parkNanos(Math.min(waited / 8, LONGEST_PARK_NANOS));
        }
    }
}
