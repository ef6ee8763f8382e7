package nioconform;

import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;

/** A datagram socket bound to loopback. */
final class UdpEndpoint extends Endpoint {
    private final DatagramChannel socket;
    private final DatagramChannel sender;
    private final SocketAddress address;

    UdpEndpoint(DatagramChannel socket, DatagramChannel sender) throws IOException {
        super(socket);
        this.socket = socket;
        this.sender = sender;
        this.address = socket.bind(Loopback.ANY_PORT).getLocalAddress();
    }

    @Override
    boolean allows(Action action) {
        return action == Action.PEER_SEND || action == Action.DRAIN;
    }

    @Override
    boolean undergo(Action action) throws IOException {
        if (action == Action.PEER_SEND) {
            sender.send(ByteBuffer.allocate(1), address);
        } else {
            while (socket.receive(scratch()) != null) {
                // Discard it.
            }
        }
        return true;
    }
}
