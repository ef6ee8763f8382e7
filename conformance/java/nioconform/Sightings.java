package nioconform;

import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectionKey;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;

/** The action of a callback selection: notes each key that it is given, with its ready set. */
final class Sightings implements Consumer<SelectionKey> {
    private final Scene scene;
    private final List<SelectionKey> keys = new ArrayList<>();
    private final List<Integer> readySets = new ArrayList<>();
    private int reported;

    Sightings(Scene scene) {
        this.scene = scene;
    }

    @Override
    public void accept(SelectionKey key) {
        keys.add(key);
        try {
            readySets.add(key.readyOps());
        } catch (CancelledKeyException cancelled) {
            readySets.add(0);
        }
    }

    boolean isEmpty() {
        return keys.isEmpty();
    }

    /** The answer of a selection that returned {@code count}. */
    Object of(int count) {
        if (count != keys.size()) {
            throw Refusal.WRONG_COUNT;
        }
        return report();
    }

    /** What was seen since the last report. */
    Object report() {
        StringJoiner seen = Answers.set();
        while (reported < keys.size()) {
            int next = reported++;
            seen.add(scene.nameOf(keys.get(next)) + ":" + Ops.print(readySets.get(next)));
        }
        return seen;
    }
}
