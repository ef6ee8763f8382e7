package nioconform;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs the threads of a race at once, and answers with their history. */
final class Race implements Call {
    private final AtomicInteger clock = new AtomicInteger();
    private final AtomicInteger absent = new AtomicInteger();
    private final List<Lane> lanes = new ArrayList<>();

    Race(String text, Verbs verbs, Scene scene) {
        Refusal.legalIf(scene.paused == null);
        for (String steps : text.split(" \\|\\| ")) {
            lanes.add(new Lane(steps, verbs, scene, clock));
        }
        Refusal.legalIf(2 <= lanes.size() && lanes.size() <= 4);
        for (Lane lane : lanes) {
            for (Lane other : lanes) {
                Refusal.legalIf(lane == other || !lane.clashesWith(other));
            }
        }
    }

    @Override
    public Object perform() {
        absent.set(lanes.size());
        // This thread runs a lane too if it can, so that it takes no core from the others.
        Lane own = lanes.stream().filter(Lane::runsAnywhere).findFirst().orElse(null);
        for (Lane lane : lanes) {
            if (lane != own) {
                lane.start(this::meet);
            }
        }
        if (own != null) {
            own.run(this::meet);
        }
        Backoff backoff = new Backoff();
        while (!isOver()) {
            backoff.pause();
        }
        StringJoiner history = new StringJoiner(" || ");
        for (Lane lane : lanes) {
            history.add(lane.finish());
        }
        return history;
    }

    /** The starting line. */
    private void meet() {
        absent.decrementAndGet();
        while (absent.get() > 0) {
            Thread.yield();
        }
    }

    private boolean isOver() {
        int before = clock.get();
        return lanes.stream().allMatch(Lane::isAtRest)
                && clock.get() == before
                && lanes.stream().allMatch(Lane::stop);
    }
}
