package nioconform;

import java.nio.channels.SelectionKey;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Sets of operations, as words and as Java's bits. */
final class Ops {
    private static final List<String> NAMES = Arrays.asList("READ", "WRITE", "CONNECT", "ACCEPT");
    private static final int[] BITS = {
        SelectionKey.OP_READ, SelectionKey.OP_WRITE, SelectionKey.OP_CONNECT, SelectionKey.OP_ACCEPT
    };

    private Ops() {}

    static int parse(String word) {
        int ops = 0;
        if (!word.equals("none")) {
            for (String name : word.split("\\|")) {
                int index = NAMES.indexOf(name);
                Refusal.legalIf(index >= 0);
                ops |= BITS[index];
            }
        }
        return ops;
    }

    static String print(int ops) {
        StringJoiner names = new StringJoiner("|").setEmptyValue("none");
        int unnamed = ops;
        for (int i = 0; i < BITS.length; i++) {
            if ((ops & BITS[i]) != 0) {
                names.add(NAMES.get(i));
                unnamed &= ~BITS[i];
            }
        }
        if (unnamed != 0) {
            throw Refusal.UNKNOWN_OPS;
        }
        return names.toString();
    }
}
