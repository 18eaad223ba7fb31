package sots.replayd.sim.shim;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import sots.replayd.sim.disk.Disk;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** An open trace file: the meta record, then one line for each call. */
final class TraceWriter {
    private static final JsonMapper JSON =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    /** A lazy trace leaves the C runtime's buffer in blocks, which end anywhere in a line. */
    private static final int BLOCK = 4096;

    private final Disk.Handle file;
    private final SimShimConfig config;
    private final StringBuilder buffer = new StringBuilder();
    private int callIds;
    private int records;

    TraceWriter(Disk.Handle file, SimShimConfig config) {
        this.file = file;
        this.config = config;
    }

    int records() {
        return records;
    }

    void meta(String build, String exeSha256, List<String> hooks) throws IOException {
        ObjectNode line = JSON.createObjectNode();
        ObjectNode policies = line.putObject("meta")
                .put("build", build)
                .put("exe_sha256", exeSha256)
                .put("started", Instant.now().truncatedTo(ChronoUnit.SECONDS).toString())
                .put("inline_max", config.inlineMax())
                .putObject("hooks");
        hooks.forEach(hook -> policies.putObject(hook).put("ftol", 0).put("ptr", "ignore"));
        write(line, true);
    }

    int nextCallId() {
        return ++callIds;
    }

    void call(ObjectNode call) throws IOException {
        records++;
        write(call, !config.lazy() || call.has("err") || call.path("diverged").asBoolean(false));
    }

    /** The process dies while a line is on its way. */
    void cut() throws IOException {
        buffer.append("{\"ts\":");
        if (!config.lazy()) {
            flush();
        }
    }

    void flush() throws IOException {
        flush(buffer.length());
    }

    private void write(ObjectNode line, boolean flush) throws IOException {
        buffer.append(JSON.writeValueAsString(line)).append('\n');
        flush(flush ? buffer.length() : buffer.length() / BLOCK * BLOCK);
    }

    private void flush(int length) throws IOException {
        file.append(buffer.substring(0, length).getBytes(StandardCharsets.US_ASCII));
        buffer.delete(0, length);
    }
}
