package nioconform;

import java.nio.channels.spi.SelectorProvider;
import java.util.Collections;
import java.util.Set;

/** The driver's loop: read a step, perform it, let the selections settle, answer. */
final class Interpreter {
    private final Scene scene = new Scene();
    private final Verbs verbs = new Verbs();
    private final Console console;

    Interpreter(SelectorProvider provider, Kinds kinds, Console console) {
        this.console = console;
        ChannelSteps.define(verbs, scene, kinds);
        KeySteps.define(verbs, scene);
        SelectorSteps.define(verbs, scene, provider);
        SelectionSteps.define(verbs, scene, console);
        PausedCallback.define(verbs, scene, this);
        verbs.define("race", words -> new Race(words.rest(), verbs, scene));
        verbs.define("reset", words -> Call.ok(scene::reset));
    }

    /** Answers steps until the input ends, and the process with it. */
    void serve() {
        serveUntil(Collections.emptySet());
    }

    /** Answers steps until one of {@code endings} is read, and returns that one unanswered. */
    String serveUntil(Set<String> endings) {
        for (String line = console.read(); line != null; line = console.read()) {
            if (endings.contains(line.trim())) {
                return line.trim();
            }
            Words step = new Words(line);
            reply(Answers.of(() -> verbs.prepare(step).perform()));
        }
        // Closing a faulty selector may hang, and shutdown hooks with it: leave that to the kernel.
        SocketFiles.deleteAll();
        Runtime.getRuntime().halt(0);
        throw new AssertionError("halted");
    }

    void reply(String answer) {
        scene.settle();
        console.write(answer);
    }
}
