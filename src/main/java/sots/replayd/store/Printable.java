package sots.replayd.store;

/** Text from a guest or a trace must neither drive the user's terminal nor break a file that is made of it. */
public final class Printable {
    private Printable() {}

    /** With a space for each control character. */
    public static String line(String line) {
        StringBuilder text = new StringBuilder(line);
        for (int i = 0; i < text.length(); i++) {
            if (Character.isISOControl(text.charAt(i))) {
                text.setCharAt(i, ' ');
            }
        }
        return text.toString();
    }
}
