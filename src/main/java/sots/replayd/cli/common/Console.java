package sots.replayd.cli.common;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import sots.replayd.store.Home;
import sots.replayd.store.Json;

/** What a command has of its caller. */
public record Console(Map<String, String> environment, PrintWriter out, PrintWriter err, boolean terminal) {
    public Home home() {
        return Home.from(environment);
    }

    /** The same caller, with a daemon of that home and no other. */
    public Console inHome(Path home) {
        return new Console(Map.of("REPLAYD_HOME", home.toString()), out, err, terminal);
    }

    public void say(String line) {
        out.println(printable(line));
    }

    public void complain(String line) {
        err.println("replayd: " + printable(line));
    }

    public void json(Object document) {
        out.println(Json.pretty(document));
    }

    /** Text from a guest or a trace must not drive the user's terminal. */
    public static String printable(String line) {
        StringBuilder text = new StringBuilder(line);
        for (int i = 0; i < text.length(); i++) {
            if (Character.isISOControl(text.charAt(i))) {
                text.setCharAt(i, ' ');
            }
        }
        return text.toString();
    }

    /** The first of some lines, and how many were left out. */
    public void saySome(List<String> lines, int most) {
        lines.stream().limit(most).forEach(this::say);
        if (lines.size() > most) {
            say("  ... and " + (lines.size() - most) + " more; --json has them all");
        }
    }
}
