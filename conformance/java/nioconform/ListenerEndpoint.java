package nioconform;

import java.io.IOException;
import java.nio.channels.Channel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.ServerSocketChannel;
import java.util.ArrayDeque;
import java.util.Queue;

/** A listening socket, and the clients that wait at it. */
final class ListenerEndpoint extends Endpoint {
    static final int MOST_WAITING = 128;

    interface Dialler {
        Channel connect() throws Throwable;
    }

    private final Dialler dialler;
    private final Queue<Channel> clients = new ArrayDeque<>();

    ListenerEndpoint(SelectableChannel listener, Dialler dialler) throws IOException {
        super(listener);
        this.dialler = dialler;
    }

    @Override
    boolean allows(Action action) {
        return action == Action.ACCEPT
                || (action == Action.PEER_CONNECT && clients.size() < MOST_WAITING);
    }

    @Override
    boolean undergo(Action action) throws Throwable {
        if (action == Action.PEER_CONNECT) {
            return clients.add(dialler.connect());
        }
        Channel accepted = accept();
        if (accepted == null) {
            return false;
        }
        if (!clients.isEmpty()) {
            discard(clients.remove());
        }
        discard(accepted);
        return true;
    }

    @Override
    void release() {
        clients.forEach(Endpoint::discard);
        super.release();
    }

    private Channel accept() throws Throwable {
        if (channel instanceof ServerSocketChannel) {
            return ((ServerSocketChannel) channel).accept();
        }
        return (Channel) Hook.invoke(channel.getClass().getMethod("accept"), channel);
    }
}
