package nioconform;

import java.io.Closeable;
import java.nio.channels.Channel;
import java.nio.channels.SelectionKey;
import java.nio.channels.spi.SelectorProvider;
import java.util.Iterator;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;

/** The steps that open and close a selector, wake it, and use its two sets. */
final class SelectorSteps {
    private interface SetChange {
        Object apply(Station station, SelectionKey key);
    }

    private final Verbs verbs;
    private final Scene scene;

    private SelectorSteps(Verbs verbs, Scene scene) {
        this.verbs = verbs;
        this.scene = scene;
    }

    static void define(Verbs verbs, Scene scene, SelectorProvider provider) {
        verbs.define("selector", words -> {
            String name = scene.freshName(words);
            return Call.ok(() -> scene.add(name, new Station(provider.openSelector(), scene)));
        });
        new SelectorSteps(verbs, scene).defineAll();
    }

    private void defineAll() {
        verbs.define("close", words -> Call.ok(closeable(scene.lookUp(words, Object.class))::close));
        verbs.define("is-open", words -> isOpen(scene.lookUp(words, Object.class)));
        onStation("wakeup", station -> Call.ok(station.selector::wakeup));
        onStation("interrupt", station -> Call.ok(station.worker()::interrupt));
        onStation("keys", station -> () -> names(station.selector.keys()));
        onStation("selected", station -> () -> names(selected(station)));
        onStation("clear", station -> Call.ok(() -> selected(station).clear()));
        onKey("remove", (station, key) -> selected(station).remove(key));
        onKey("iterator-remove", (station, key) -> removeByIterator(selected(station), key));
        onKey("add-selected", (station, key) -> accepted(selected(station).add(key)));
        onKey("remove-key", (station, key) -> accepted(station.selector.keys().remove(key)));
    }

    private void onStation(String verb, Function<Station, Call> step) {
        verbs.define(verb, words -> step.apply(scene.lookUp(words, Station.class)));
    }

    private void onKey(String verb, SetChange change) {
        verbs.define(verb, words -> {
            Registration registration = scene.lookUp(words, Registration.class);
            return () -> change.apply(registration.station, registration.key);
        });
    }

    private static Closeable closeable(Object named) {
        return named instanceof Station ? ((Station) named).selector : channel(named);
    }

    private static Call isOpen(Object named) {
        if (named instanceof Station) {
            return ((Station) named).selector::isOpen;
        }
        return channel(named)::isOpen;
    }

    private static Channel channel(Object named) {
        Refusal.legalIf(named instanceof Endpoint);
        return ((Endpoint) named).channel;
    }

    private static Set<SelectionKey> selected(Station station) {
        return station.notBlocked().selector.selectedKeys();
    }

    private StringJoiner names(Set<SelectionKey> keys) {
        StringJoiner names = Answers.set();
        for (SelectionKey key : keys) {
            names.add(key == null ? "unknown-key" : scene.nameOf(key));
        }
        return names;
    }

    private static boolean removeByIterator(Set<SelectionKey> keys, SelectionKey key) {
        for (Iterator<SelectionKey> walk = keys.iterator(); walk.hasNext(); ) {
            if (walk.next() == key) {
                walk.remove();
                return true;
            }
        }
        return false;
    }

    /** The answer to a change that should have been refused, whether or not it changed the set. */
    private static String accepted(boolean changed) {
        return "ok";
    }
}
