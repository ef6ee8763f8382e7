package nioconform;

/** A reason why the driver cannot start, worded for its user. */
final class BadSetup extends Exception {
    private static final long serialVersionUID = 1;

    BadSetup(String message) {
        super(message);
    }

    /** Explains why the class {@code name}, which was to serve as {@code role}, is unusable. */
    static BadSetup loading(String role, String name, Throwable failure) {
        if (failure instanceof ClassNotFoundException) {
            return new BadSetup("the " + role + " " + name + " is not on the class path");
        }
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String problem =
                cause instanceof ClassNotFoundException
                        ? "it needs " + cause.getMessage() + ", which is not on the class path"
                        : cause.toString();
        return new BadSetup("cannot use the " + role + " " + name + ": " + problem);
    }
}
