package sots.replayd.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import sots.replayd.store.Home;
import sots.replayd.store.Json;

/** What a command has of its caller. */
public record Console(Map<String, String> environment, PrintWriter out, PrintWriter err, boolean terminal) {
    Home home() {
        return Home.from(environment);
    }

    /** The same caller, with a daemon of that home and no other. */
    Console inHome(Path home) {
        return new Console(Map.of("REPLAYD_HOME", home.toString()), out, err, terminal);
    }

    void say(String line) {
        out.println(printable(line));
    }

    void complain(String line) {
        err.println("replayd: " + printable(line));
    }

    void json(Object document) {
        out.println(Json.pretty(document));
    }

    /** Text from a guest or a trace must not drive the user's terminal. */
    static String printable(String line) {
        StringBuilder text = new StringBuilder(line);
        for (int i = 0; i < text.length(); i++) {
            if (Character.isISOControl(text.charAt(i))) {
                text.setCharAt(i, ' ');
            }
        }
        return text.toString();
    }
}
