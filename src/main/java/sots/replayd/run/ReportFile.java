package sots.replayd.run;

import java.nio.file.Path;
import java.util.stream.Stream;
import sots.replayd.store.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** {@code report.json} in format 1: one flat object, with the keys of every kind of run. */
final class ReportFile {
    private static final int FORMAT = 1;
    private static final String NO_ROOT = "";

    private ReportFile() {}

    static Report read(Path file) {
        JsonNode json = Json.tree(file);
        for (JsonNode turn : json.path("turns")) {
            if (turn instanceof ObjectNode counted && turn.path("root").equals(StringNode.valueOf(NO_ROOT))) {
                counted.putNull("root");
            }
        }
        return new Report(
                Json.bindWhole(file, json, FORMAT, Report.Header.class),
                Json.bindWhole(file, json, FORMAT, RunStatus.Done.class),
                Json.bindWhole(file, json, FORMAT, RunResult.class));
    }

    /** For a run that is done. */
    static void write(Path file, Report report) {
        Report.Header header = report.header();
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("format", FORMAT)
                .put("id", header.id())
                .put("state", "done");
        Stream.of(report.done().orElseThrow(), report.result(), header)
                .forEach(part -> json.setAll(Json.MAPPER.<ObjectNode>valueToTree(part)));
        json.put("turnsDone", header.turns().size())
                .put("turnsRelabelled", header.turnsRelabelled())
                .put("retries", header.retried().size());
        // A suite's are those of its worst chain.
        json.putIfAbsent("divergence", Json.MAPPER.valueToTree(report.result().divergence()));
        Stream.of("chain", "estimateSeconds", "replay", "culpritHooks", "probes")
                .forEach(key -> json.putIfAbsent(key, json.nullNode()));
        json.putIfAbsent("sweep", json.arrayNode());
        for (JsonNode turn : json.path("turns")) {
            if (turn.path("root").isNull()) {
                ((ObjectNode) turn).put("root", NO_ROOT);
            }
        }
        Json.write(file, json);
    }
}
