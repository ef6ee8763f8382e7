package nioconform;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.LockSupport;

/** A pooled thread that performs one call at a time, and keeps its interrupt status between them. */
final class Worker {
    private static final Deque<Worker> POOL = new ArrayDeque<>();

    private final Thread thread = new Thread(this::work, "worker");
    private volatile Sleep sleep;
    private volatile Thread employer;
    private volatile Call job;
    private volatile String answer;
    /** An interrupted thread cannot park, so its status is kept here while it is idle. */
    private volatile boolean interruptPutAside;

    private Worker() {}

    /** Takes a worker from the pool. Only the main thread hires and dismisses. */
    static Worker hire() {
        if (!POOL.isEmpty()) {
            return POOL.pop();
        }
        Worker worker = new Worker();
        worker.thread.setDaemon(true);
        worker.thread.start();
        worker.run(() -> worker.sleep = Sleep.ofCurrentThread());
        return worker;
    }

    void dismiss() {
        if (isInterrupted()) {
            run(Thread::interrupted);
        }
        POOL.push(this);
    }

    void start(Call call) {
        employer = Thread.currentThread();
        job = call;
        LockSupport.unpark(thread);
    }

    /** Performs {@code call} to its end. */
    String run(Call call) {
        start(call);
        while (!isDone()) {
            LockSupport.park();
        }
        return answer;
    }

    /** Waits until the call has returned (true) or is blocked (false). */
    boolean settle() {
        Backoff backoff = new Backoff();
        while (!isDone()) {
            if (isAsleep()) {
                return isDone();
            }
            backoff.pause();
        }
        return true;
    }

    boolean isAsleep() {
        return sleep.isWaitingForEvents(() -> !isDone());
    }

    boolean isDone() {
        return job == null;
    }

    String answer() {
        return answer;
    }

    void interrupt() {
        thread.interrupt();
    }

    /** The interrupt status of an idle worker. */
    boolean isInterrupted() {
        return thread.isInterrupted() || interruptPutAside;
    }

    private void work() {
        while (true) {
            awaitJob();
            answer = Answers.of(job);
            job = null;
            LockSupport.unpark(employer);
        }
    }

    private void awaitJob() {
        while (job == null) {
            if (thread.isInterrupted()) {
                interruptPutAside = true;
                Thread.interrupted();
            } else {
                LockSupport.park();
            }
        }
        if (interruptPutAside) {
            thread.interrupt();
            interruptPutAside = false;
        }
    }
}
