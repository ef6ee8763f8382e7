package nioconform;

import java.nio.channels.SelectionKey;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/**
 * A callback selection that stays inside its first callback, and serves further steps from there.
 * The step that ends the pause is answered by the selection's own end.
 */
final class PausedCallback implements Call {
    private static final String RETURN = "callback-return";
    private static final String THROW = "callback-throw";
    private static final String RESET = "reset";

    private final Station station;
    private final Scene scene;
    private final Interpreter interpreter;
    private final Sightings seen;
    private final RuntimeException thrown = new RuntimeException("thrown by the callback");
    private String ending = RETURN;

    private PausedCallback(Station station, Scene scene, Interpreter interpreter) {
        this.station = station;
        this.scene = scene;
        this.interpreter = interpreter;
        this.seen = new Sightings(scene);
    }

    static void define(Verbs verbs, Scene scene, Interpreter interpreter) {
        verbs.define("callback-enter", words -> {
            Refusal.legalIf(scene.paused == null);
            Station station = scene.lookUp(words, Station.class).notBlocked();
            return new PausedCallback(station, scene, interpreter);
        });
        for (String verb : Arrays.asList(RETURN, THROW)) {
            // The pause itself takes these when they are in place.
            verbs.define(verb, words -> {
                throw Refusal.ILLEGAL;
            });
        }
    }

    @Override
    public Object perform() {
        String answer = Answers.of(this::select);
        if (ending.equals(RESET)) {
            scene.reset();
            return "ok";
        }
        return answer;
    }

    private Object select() throws Throwable {
        try {
            int count = Since11.selectNow(station.selector, this::callback);
            if (ending.equals(THROW)) {
                throw Refusal.SWALLOWED;
            }
            return seen.of(count);
        } catch (RuntimeException failure) {
            if (failure == thrown) {
                return "ok";
            }
            throw failure;
        }
    }

    private void callback(SelectionKey key) {
        boolean first = seen.isEmpty();
        seen.accept(key);
        if (first) {
            pause();
        }
    }

    private void pause() {
        scene.paused = station;
        interpreter.reply(Answers.of(seen::report));
        String name = scene.nameOf(station.selector);
        Set<String> endings =
                new HashSet<>(Arrays.asList(RETURN + " " + name, THROW + " " + name, RESET));
        ending = new Words(interpreter.serveUntil(endings)).next();
        scene.paused = null;
        if (ending.equals(THROW)) {
            throw thrown;
        }
    }
}
