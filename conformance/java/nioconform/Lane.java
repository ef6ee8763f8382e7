package nioconform;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** One thread of a race: its steps, and when each was called and returned. */
final class Lane {
    private static final List<String> ORDINARY_VERBS =
            Arrays.asList(
                    "wakeup", "interrupt", "register", "set-interest", "interest-or",
                    "interest-and", "interest", "valid", "cancel", "close", "is-open", "peer-send");

    /** One step. Its outcome is written once: by the lane, or by whoever finds it blocked. */
    private static final class Entry {
        final String verb;
        final Call call;
        final AtomicReference<String> outcome = new AtomicReference<>();
        int calledAt;

        Entry(String verb, Call call) {
            this.verb = verb;
            this.call = call;
        }

        boolean end(String answer, int tick) {
            return outcome.compareAndSet(null, answer + "@" + calledAt + "-" + tick);
        }
    }

    private final List<Entry> entries = new ArrayList<>();
    private final Set<Station> selectsOn = new HashSet<>();
    private final AtomicInteger clock;
    /** The selector whose selecting thread must run this lane, if any. */
    private Station home;
    private Worker worker;
    /** Sends for a selecting thread: an interrupt during a write would close the peer. */
    private Worker courier;
    private volatile Entry current;
    private boolean blocked;

    Lane(String text, Verbs verbs, Scene scene, AtomicInteger clock) {
        this.clock = clock;
        for (String step : text.split(" ; ")) {
            Words words = new Words(step);
            String verb = words.next();
            boolean ordinary = ORDINARY_VERBS.contains(verb);
            Call call = ordinary ? verbs.prepare(new Words(step)) : selecting(verb, words, scene);
            entries.add(new Entry(verb, call));
        }
    }

    private Call selecting(String verb, Words words, Scene scene) {
        Station station = scene.lookUp(words, Station.class).notBlocked();
        Refusal.legalIf(!words.hasNext());
        selectsOn.add(station);
        if (verb.equals("select-now")) {
            return station.selector::selectNow;
        }
        Refusal.legalIf(verb.equals("select") || verb.equals("clear-interrupt"));
        Refusal.legalIf(home == null || home == station);
        home = station;
        return verb.equals("select") ? station.selector::select : Thread::interrupted;
    }

    boolean clashesWith(Lane other) {
        return other.selectsOn.contains(home);
    }

    boolean runsAnywhere() {
        return home == null;
    }

    void start(Runnable barrier) {
        worker = runsAnywhere() ? Worker.hire() : home.worker();
        courier = runsAnywhere() ? null : Worker.hire();
        worker.start(() -> run(barrier));
    }

    /** Returns the last answer, which a {@code join} gives if that step was found blocked. */
    String run(Runnable barrier) {
        barrier.run();
        String answer = null;
        for (Entry entry : entries) {
            boolean byCourier = courier != null && entry.verb.equals("peer-send");
            dawdle();
            entry.calledAt = clock.getAndIncrement();
            current = entry;
            answer = byCourier ? courier.run(entry.call) : Answers.of(entry.call);
            if (!entry.end(answer, clock.getAndIncrement())) {
                break;
            }
        }
        return answer;
    }

    boolean isAtRest() {
        return isStopped() || (isSelecting(current) && worker.isAsleep());
    }

    /** Records the selection of a lane at rest as blocked. False if it has moved on meanwhile. */
    boolean stop() {
        Entry entry = current;
        if (!isStopped() && isSelecting(entry)) {
            blocked = entry.end("blocked", clock.getAndIncrement());
        }
        return isStopped();
    }

    /** Gives back the threads, and returns this lane's part of the history. */
    String finish() {
        if (blocked) {
            home.leaveBlocked();
        }
        Worker hired = runsAnywhere() ? worker : courier;
        if (hired != null) {
            hired.dismiss();
        }
        StringJoiner history = new StringJoiner(" ; ");
        for (Entry entry : entries.subList(0, entries.indexOf(current) + 1)) {
            history.add(entry.outcome.get());
        }
        return history.toString();
    }

    private boolean isStopped() {
        return blocked || worker == null || worker.isDone();
    }

    private static boolean isSelecting(Entry entry) {
        return entry != null && entry.verb.equals("select") && entry.outcome.get() == null;
    }

    /** Perturbs the timing: mostly by up to 2 microseconds, now and then by far more. */
    private static void dawdle() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        int die = random.nextInt(16);
        if (die == 0) {
            Thread.yield();
        }
        long until = System.nanoTime() + random.nextInt(die < 3 ? 50_000 : 2_000);
        while (System.nanoTime() - until < 0) {
            // Spin.
        }
    }
}
