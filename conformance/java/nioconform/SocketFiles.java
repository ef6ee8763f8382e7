package nioconform;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Paths for Unix sockets, in the temporary folder. */
final class SocketFiles {
    private static final List<Path> IN_USE = new ArrayList<>();

    private SocketFiles() {}

    /** A new path, which is deleted when the scenario ends. */
    static Path next() {
        String name = Long.toHexString(ThreadLocalRandom.current().nextLong());
        Path path = Paths.get(System.getProperty("java.io.tmpdir"), name);
        IN_USE.add(path);
        return path;
    }

    static void deleteAll() {
        for (Path path : IN_USE) {
            Quietly.run(() -> Files.deleteIfExists(path));
        }
        IN_USE.clear();
    }
}
