package nioconform;

import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.Channel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SocketChannel;

/** A channel under test, with whatever the driver holds at its other end. */
abstract class Endpoint {
    /** What the main thread reads into and writes from. The bytes mean nothing. */
    private static final ByteBuffer SCRATCH = ByteBuffer.allocateDirect(64 * 1024);

    final SelectableChannel channel;

    Endpoint(SelectableChannel channel) throws IOException {
        this.channel = channel;
        channel.configureBlocking(false);
    }

    /** Whether the language allows {@code action} on this channel now. */
    abstract boolean allows(Action action);

    /** Brings the action to its full effect. The result counts only if the action has one. */
    abstract boolean undergo(Action action) throws Throwable;

    /** Closes both ends. */
    void release() {
        discard(channel);
    }

    final Call prepare(Action action) {
        boolean usable = channel.isOpen() && !channel.isBlocking();
        Refusal.legalIf(allows(action) && (usable || action == Action.PEER_SEES_END));
        if (action.hasResult()) {
            return () -> undergo(action);
        }
        return Call.ok(() -> {
            try {
                undergo(action);
            } catch (IOException expected) {
                // A reset or a closed peer is the very state that the scenario wants.
            }
        });
    }

    static ByteBuffer scratch() {
        SCRATCH.clear();
        return SCRATCH;
    }

    /** Closes a channel; a TCP socket with a reset, so that no port lingers in TIME_WAIT. */
    static void discard(Channel channel) {
        if (channel instanceof SocketChannel && channel.isOpen()) {
            try {
                ((SocketChannel) channel).setOption(StandardSocketOptions.SO_LINGER, 0);
            } catch (IOException | RuntimeException noSuchOption) {
                // Then it is no TCP socket, and has no port.
            }
        }
        Quietly.run(channel::close);
    }
}
