package sots.replayd.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import sots.replayd.store.Home;
import sots.replayd.store.Json;
import sots.replayd.store.Printable;

/** What a command has of its caller. */
public record Console(
        Map<String, String> environment, InputStream in, PrintWriter out, PrintWriter err, boolean terminal) {
    /** With this process's standard input. */
    public Console(Map<String, String> environment, PrintWriter out, PrintWriter err, boolean terminal) {
        this(environment, System.in, out, err, terminal);
    }

    public Home home() {
        return Home.from(environment);
    }

    /** The same caller, with a daemon of that home and no other. */
    public Console inHome(Path home) {
        return new Console(Map.of("REPLAYD_HOME", home.toString()), in, out, err, terminal);
    }

    public void say(String line) {
        out.println(Printable.line(line));
    }

    public void complain(String line) {
        err.println("replayd: " + Printable.line(line));
    }

    /** Asks on standard error, which leaves the output to {@code --json}. Anything but a yes is a no. */
    public boolean confirms(String question) {
        err.print(Printable.line(question) + " [y/N] ");
        err.flush();
        Scanner answers = new Scanner(in, UTF_8);
        return answers.hasNextLine() && answers.nextLine().strip().matches("(?i)y|yes");
    }

    public void json(Object document) {
        out.println(Json.pretty(document));
    }

    /** The first of some lines, and how many were left out. */
    public void saySome(List<String> lines, int most) {
        lines.stream().limit(most).forEach(this::say);
        if (lines.size() > most) {
            say("  ... and " + (lines.size() - most) + " more; --json has them all");
        }
    }
}
