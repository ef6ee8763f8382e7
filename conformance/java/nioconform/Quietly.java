package nioconform;

/** Tidying up between scenarios, where a failure has no step to be the answer of. */
final class Quietly {
    private Quietly() {}

    static void run(Call.Effect effect) {
        try {
            effect.perform();
        } catch (Throwable failure) {
            System.err.println("ignored while tidying up: " + failure);
        }
    }
}
