package nioconform;

import java.nio.channels.Selector;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** The forms of selection, and the steps that belong to the selecting thread. */
final class SelectionSteps {
    /** A selection with a time limit, which returns its count. */
    private interface Timed {
        int select(long millis) throws Throwable;
    }

    private final Scene scene;
    private final Console console;

    private SelectionSteps(Scene scene, Console console) {
        this.scene = scene;
        this.console = console;
    }

    static void define(Verbs verbs, Scene scene, Console console) {
        SelectionSteps steps = new SelectionSteps(scene, console);
        verbs.define("select-now", steps::selectNow);
        verbs.define("select-each", steps::selectEach);
        verbs.define("select", steps::select);
        verbs.define("await-each", steps::awaitEach);
        verbs.define("join", words -> scene.lookUp(words, Station.class)::join);
        verbs.define("clear-interrupt", steps::clearInterrupt);
    }

    private Call selectNow(Words words) {
        Station station = idleStation(words);
        return () -> station.selectNow(station.selector::selectNow);
    }

    private Call selectEach(Words words) {
        Station station = idleStation(words);
        Sightings seen = new Sightings(scene);
        return () -> station.selectNow(() -> seen.of(Since11.selectNow(station.selector, seen)));
    }

    private Call select(Words words) {
        Station station = idleStation(words);
        if (words.hasNext()) {
            return timed(station, words.millis(), station.selector::select, count -> count);
        }
        return () -> station.select(station.selector::select);
    }

    private Call awaitEach(Words words) {
        Station station = idleStation(words);
        Selector selector = station.selector;
        Sightings seen = new Sightings(scene);
        if (words.hasNext()) {
            Timed selection = millis -> Since11.select(selector, seen, millis);
            return timed(station, words.millis(), selection, seen::of);
        }
        return () -> station.select(() -> seen.of(Since11.select(selector, seen)));
    }

    private Call timed(
            Station station, long millis, Timed selection, Function<Integer, Object> describe) {
        Worker worker = station.worker();
        console.allow(millis);
        return () -> worker.run(() -> {
            long start = System.nanoTime();
            int count = selection.select(millis);
            long elapsed = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
            Object answer = describe.apply(count);
            return count == 0 && elapsed >= millis ? "timeout" : answer;
        });
    }

    private Call clearInterrupt(Words words) {
        Worker worker = idleStation(words).worker();
        return () -> worker.run(Thread::interrupted);
    }

    private Station idleStation(Words words) {
        return scene.lookUp(words, Station.class).notBlocked();
    }
}
