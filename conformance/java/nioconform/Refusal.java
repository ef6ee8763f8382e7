package nioconform;

/** An answer that is the driver's own, and not an exception of the selector's. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    static final Refusal ILLEGAL = new Refusal("!Illegal");
    static final Refusal UNSUPPORTED = new Refusal("!Unsupported");
    static final Refusal WRONG_COUNT = new Refusal("!WrongCount");
    static final Refusal UNKNOWN_OPS = new Refusal("!UnknownOps");
    static final Refusal BAD_ATTACHMENT = new Refusal("!UnknownAttachment");
    static final Refusal SWALLOWED = new Refusal("!Swallowed");

    private Refusal(String answer) {
        super(answer, null, false, false);
    }

    static void legalIf(boolean condition) {
        if (!condition) {
            throw ILLEGAL;
        }
    }

    static void supportedIf(boolean condition) {
        if (!condition) {
            throw UNSUPPORTED;
        }
    }
}
