package nioconform;

import java.util.Locale;

/** A step in the world around a channel. */
enum Action {
    PEER_SEND,
    DRAIN,
    FILL,
    PEER_DRAIN,
    PEER_SHUTDOWN,
    PEER_CLOSE,
    PEER_RESET,
    PEER_SEES_END,
    SHUTDOWN_OUTPUT,
    FINISH_CONNECT,
    PEER_CONNECT,
    ACCEPT;

    String verb() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Whether the step has a result of its own. The others answer {@code ok} whatever they meet. */
    boolean hasResult() {
        return this == PEER_SEES_END || this == FINISH_CONNECT || this == ACCEPT;
    }
}
