package nioconform;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Everything that the current scenario has opened, by name. */
final class Scene {
    private final Map<String, Object> byName = new ConcurrentHashMap<>();
    private final Map<Object, String> names = Collections.synchronizedMap(new IdentityHashMap<>());
    private final List<Station> stations = new ArrayList<>();
    private final List<Endpoint> endpoints = new ArrayList<>();
    private final List<Worker> selecting = new ArrayList<>();

    /** The selector whose callback is paused, if any. */
    Station paused;

    /** The next word, as a name that is not yet bound. */
    String freshName(Words words) {
        String name = words.next();
        Refusal.legalIf(!byName.containsKey(name));
        return name;
    }

    /** What the next word names, which must be a {@code type}. */
    <T> T lookUp(Words words, Class<T> type) {
        Object named = byName.get(words.next());
        Refusal.legalIf(type.isInstance(named));
        return type.cast(named);
    }

    void add(String name, Station station) {
        stations.add(station);
        names.put(station.selector, name);
        byName.put(name, station);
    }

    void add(String name, Endpoint endpoint) {
        endpoints.add(endpoint);
        names.put(endpoint.channel, name);
        byName.put(name, endpoint);
    }

    /** Binds {@code name} unless the key has one already, and returns the key's name. */
    String add(String name, Registration registration) {
        if (registration.key != null && names.putIfAbsent(registration.key, name) == null) {
            byName.put(name, registration);
        }
        return nameOf(registration.key);
    }

    /** The name of a selector, channel or key that the subject handed back. */
    String nameOf(Object object) {
        return object == null ? "none" : names.getOrDefault(object, "unknown-key");
    }

    /** Notes a blocked selection, which any later step may wake. */
    void watch(Worker worker) {
        selecting.add(worker);
    }

    /** Waits until every selection in progress has returned or is blocked. */
    void settle() {
        selecting.removeIf(Worker::settle);
    }

    void reset() {
        stations.forEach(Station::release);
        endpoints.forEach(Endpoint::release);
        SocketFiles.deleteAll();
        stations.clear();
        endpoints.clear();
        selecting.clear();
        byName.clear();
        names.clear();
    }
}
