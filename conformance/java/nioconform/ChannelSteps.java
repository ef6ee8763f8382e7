package nioconform;

import java.nio.channels.SelectableChannel;
import java.nio.channels.Selector;
import java.util.function.Function;

/** The steps that open a channel, ask about it, and act on the world around it. */
final class ChannelSteps {
    private ChannelSteps() {}

    static void define(Verbs verbs, Scene scene, Kinds kinds) {
        Function<Words, SelectableChannel> named =
                words -> scene.lookUp(words, Endpoint.class).channel;
        verbs.define("channel", words -> {
            String name = scene.freshName(words);
            String kind = words.next();
            return Call.ok(() -> scene.add(name, kinds.open(kind)));
        });
        verbs.define("registered", words -> named.apply(words)::isRegistered);
        verbs.define("key-for", words -> {
            SelectableChannel channel = named.apply(words);
            Selector selector = scene.lookUp(words, Station.class).selector;
            return () -> scene.nameOf(channel.keyFor(selector));
        });
        verbs.define("set-blocking", words -> {
            SelectableChannel channel = named.apply(words);
            boolean blocking = words.bool();
            return Call.ok(() -> channel.configureBlocking(blocking));
        });
        for (Action action : Action.values()) {
            verbs.define(action.verb(), words -> scene.lookUp(words, Endpoint.class).prepare(action));
        }
    }
}
