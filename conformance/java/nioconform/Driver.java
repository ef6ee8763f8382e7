package nioconform;

import java.nio.channels.spi.SelectorProvider;

/** Puts a Java selector behind the driver protocol: steps on standard input, answers on output. */
public final class Driver {
    private static final String USAGE = "usage: Driver [--provider CLASS] [--channels CLASS]";

    private Driver() {}

    public static void main(String[] arguments) {
        // Whatever the provider prints must not be taken for an answer.
        System.setOut(System.err);
        // This also loads that class, while there is a descriptor to read it with.
        Descriptors.haltIfUsedUp();
        try {
            configure(arguments).serve();
        } catch (BadSetup problem) {
            System.err.println(problem.getMessage());
            Runtime.getRuntime().halt(2);
        }
    }

    private static Interpreter configure(String[] arguments) throws BadSetup {
        String providerName = null;
        String channelsName = StandardChannels.class.getName();
        for (int i = 0; i < arguments.length; i += 2) {
            boolean hasValue = i + 1 < arguments.length;
            if (hasValue && arguments[i].equals("--provider")) {
                providerName = arguments[i + 1];
            } else if (hasValue && arguments[i].equals("--channels")) {
                channelsName = arguments[i + 1];
            } else {
                throw new BadSetup(USAGE);
            }
        }
        SelectorProvider provider =
                providerName == null ? SelectorProvider.provider() : Providers.load(providerName);
        Kinds kinds = new Kinds(Hook.load(channelsName, provider));
        return new Interpreter(provider, kinds, Console.open());
    }
}
