package nioconform;

import java.io.FileInputStream;
import java.io.IOException;

/** Running out of descriptors makes every later answer wrong, and is no fault of the step's. */
final class Descriptors {
    /** More than any one step opens. */
    private static final int HEADROOM = 4;

    private Descriptors() {}

    static void haltIfUsedUp() {
        if (!canOpen(HEADROOM)) {
            System.err.println(
                    "out of file descriptors: the provider leaks them, or `ulimit -n` is too low");
            Runtime.getRuntime().halt(1);
        }
    }

    private static boolean canOpen(int count) {
        try (FileInputStream held = new FileInputStream("/dev/null")) {
            return held.getFD().valid() && (count == 1 || canOpen(count - 1));
        } catch (IOException usedUp) {
            return false;
        }
    }
}
