package sots.replayd.sim.shim;

import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The JSON that stands in for a build of the shim. Each of {@code hooks} is called on every turn, each of
 * {@code loadHooks} on every load, each of {@code launchHooks} at launch, and no {@code idle}.
 */
record Dll(
        String build,
        List<String> hooks,
        List<String> loadHooks,
        List<String> launchHooks,
        List<String> idle,
        List<Bug> bugs,
        boolean failsToStart,
        List<String> rejects) {

    /** Empty for any other file, which is taken for the stock Bink DLL. */
    static Optional<Dll> parse(byte[] file) {
        try {
            return Optional.of(JsonMapper.shared().readTree(file))
                    .filter(JsonNode::isObject)
                    .map(json -> new Dll(
                            json.path("build").asString(""),
                            names(json.path("hooks")),
                            names(json.path("loadHooks")),
                            names(json.path("launchHooks")),
                            names(json.path("idle")),
                            json.path("bugs").valueStream().map(Dll::bug).toList(),
                            json.path("failsToStart").asBoolean(false),
                            names(json.path("rejects"))));
        } catch (JacksonException notJson) {
            return Optional.empty();
        }
    }

    private static Bug bug(JsonNode json) {
        return new Bug(
                names(json.path("hooks")),
                json.path("turn").asInt(0),
                json.path("path").asString(""),
                json.path("add").asInt(0),
                json.path("crash").asBoolean(false),
                json.path("crashAfterSave").asBoolean(false),
                json.path("hang").asBoolean(false),
                json.path("neverEnds").asBoolean(false),
                Math.max(
                        json.path("playedOnFor").asInt(0),
                        json.path("onlyPlayedOn").asBoolean(false) ? 1 : 0),
                json.path("onLoad").asBoolean(false),
                json.path("undeclared").asBoolean(false),
                json.path("err").asString(""));
    }

    private static List<String> names(JsonNode array) {
        return array.valueStream().map(name -> name.asString("")).toList();
    }
}
