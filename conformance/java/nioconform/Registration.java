package nioconform;

import java.nio.channels.SelectionKey;

/** A key, with the selector that it was registered with, whatever the key itself may say. */
final class Registration {
    final SelectionKey key;
    final Station station;

    Registration(SelectionKey key, Station station) {
        this.key = key;
        this.station = station;
    }
}
