package nioconform;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** The steps that the driver knows, by their first word. */
final class Verbs {
    private final Map<String, Function<Words, Call>> parsers = new HashMap<>();

    void define(String verb, Function<Words, Call> parser) {
        parsers.put(verb, parser);
    }

    Call prepare(Words step) {
        Function<Words, Call> parser = parsers.get(step.next());
        Refusal.supportedIf(parser != null);
        Call call = parser.apply(step);
        Refusal.legalIf(!step.hasNext());
        return call;
    }
}
