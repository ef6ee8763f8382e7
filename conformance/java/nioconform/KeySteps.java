package nioconform;

import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;

/** The steps that make, read and change a key. */
final class KeySteps {
    private interface Use {
        Object apply(SelectionKey key) throws Throwable;
    }

    private interface UseWithOps {
        Object apply(SelectionKey key, int ops) throws Throwable;
    }

    private final Verbs verbs;
    private final Scene scene;

    private KeySteps(Verbs verbs, Scene scene) {
        this.verbs = verbs;
        this.scene = scene;
    }

    static void define(Verbs verbs, Scene scene) {
        new KeySteps(verbs, scene).defineAll();
    }

    private void defineAll() {
        verbs.define("register", this::register);
        verbs.define("attach", this::attach);
        withOps("set-interest", (key, ops) -> Call.ok(() -> key.interestOps(ops)).perform());
        withOps("interest-or", (key, ops) -> Ops.print(Since11.interestOpsOr(key, ops)));
        withOps("interest-and", (key, ops) -> Ops.print(Since11.interestOpsAnd(key, ops)));
        plain("interest", key -> Ops.print(key.interestOps()));
        plain("ready", key -> Ops.print(key.readyOps()));
        plain("is-readable", SelectionKey::isReadable);
        plain("is-writable", SelectionKey::isWritable);
        plain("is-connectable", SelectionKey::isConnectable);
        plain("is-acceptable", SelectionKey::isAcceptable);
        plain("valid", SelectionKey::isValid);
        plain("cancel", key -> Call.ok(key::cancel).perform());
        plain("attachment", key -> checked(key.attachment()));
        plain("channel-of", key -> scene.nameOf(key.channel()));
        plain("selector-of", key -> scene.nameOf(key.selector()));
    }

    private void plain(String verb, Use use) {
        verbs.define(verb, words -> {
            SelectionKey key = key(words);
            return () -> use.apply(key);
        });
    }

    private void withOps(String verb, UseWithOps use) {
        verbs.define(verb, words -> {
            SelectionKey key = key(words);
            int ops = words.ops();
            return () -> use.apply(key, ops);
        });
    }

    private Call register(Words words) {
        String name = scene.freshName(words);
        SelectableChannel channel = scene.lookUp(words, Endpoint.class).channel;
        Station station = scene.lookUp(words, Station.class);
        int ops = words.ops();
        Integer attachment = words.hasNext() ? words.attachment() : null;
        return () -> {
            SelectionKey key = channel.register(station.selector, ops, attachment);
            return scene.add(name, new Registration(key, station));
        };
    }

    private Call attach(Words words) {
        SelectionKey key = key(words);
        Integer attachment = words.attachment();
        return () -> checked(key.attach(attachment));
    }

    private SelectionKey key(Words words) {
        return scene.lookUp(words, Registration.class).key;
    }

    private static Object checked(Object attachment) {
        if (attachment != null && !(attachment instanceof Integer)) {
            throw Refusal.BAD_ATTACHMENT;
        }
        return attachment;
    }
}
