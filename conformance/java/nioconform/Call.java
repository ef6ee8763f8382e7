package nioconform;

/** A step whose words are parsed and whose names are resolved, so that only the call is left. */
interface Call {
    /** Makes the call. The result's {@code toString} is the answer; null is {@code none}. */
    Object perform() throws Throwable;

    /** A call without a result. */
    interface Effect {
        void perform() throws Throwable;
    }

    static Call ok(Effect effect) {
        return () -> {
            effect.perform();
            return "ok";
        };
    }
}
