package sots.replayd;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.stream.Stream;
import sots.replayd.cli.Main;
import sots.replayd.cli.common.Console;
import sots.replayd.store.Json;
import tools.jackson.databind.JsonNode;

/** What one command line printed and returned. */
public record Cli(int exit, String out, String err) {
    public static Cli run(Map<String, String> environment, Object... words) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Console console = new Console(environment, new PrintWriter(out), new PrintWriter(err), false);
        int exit = Main.run(console, Stream.of(words).map(Object::toString).toArray(String[]::new));
        return new Cli(exit, out.toString(), err.toString());
    }

    public JsonNode json() {
        return Json.MAPPER.readTree(out);
    }

    /** Asserts a refusal in one line that has all of these words. */
    public void assertRefused(String... words) {
        assertThat(exit).as("%s%s", out, err).isEqualTo(2);
        assertThat(err.lines()).singleElement().asString().contains(words);
    }
}
