package nioconform;

/** The words of one step, taken from left to right. */
final class Words {
    private final String line;
    private int position;

    Words(String line) {
        this.line = line.trim();
    }

    boolean hasNext() {
        return position < line.length();
    }

    String next() {
        Refusal.legalIf(hasNext());
        int space = line.indexOf(' ', position);
        int end = space < 0 ? line.length() : space;
        String word = line.substring(position, end);
        position = end + 1;
        return word;
    }

    String rest() {
        Refusal.legalIf(hasNext());
        String rest = line.substring(position);
        position = line.length();
        return rest;
    }

    int ops() {
        return Ops.parse(next());
    }

    boolean bool() {
        String word = next();
        Refusal.legalIf(word.equals("true") || word.equals("false"));
        return word.equals("true");
    }

    /** An attachment; null for {@code none}. */
    Integer attachment() {
        String word = next();
        return word.equals("none") ? null : Integer.valueOf((int) number(word, 0, Integer.MAX_VALUE));
    }

    long millis() {
        return number(next(), 1, Long.MAX_VALUE);
    }

    private static long number(String word, long least, long most) {
        try {
            long number = Long.parseLong(word);
            Refusal.legalIf(least <= number && number <= most);
            return number;
        } catch (NumberFormatException malformed) {
            throw Refusal.ILLEGAL;
        }
    }
}
