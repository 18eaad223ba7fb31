package sots.replayd.shim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.Cli;

class ShimFilesTest {
    private static final String META =
            "{\"build\":\"b1\",\"exe_sha256\":\"ab\",\"hooks\":{\"A\":{},\"B\":{},\"Idle\":{}}}";
    private static final String RECORDS = """
            {"hook":"A","call_id":1,"args":[{"hook":"B","err":"nested"}],"err":null,"diverged":false,"fpu_cw":4735}
            {"hook":"B","call_id":2,"diverged":true,"diff":[{"path":"ret"}],"fpu_cw":"0x127f"}
            {"err":"threw","hook":"B"}
            """;

    @TempDir
    Path folder;

    private Cli trace(String content, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("t.jsonl"), content);
        return Cli.run(
                Map.of(),
                Stream.concat(Stream.of("trace", file), Stream.of(options)).toArray());
    }

    @Test
    void aTraceIsSummedUpWithItsMetaBareOrWrappedAndWithEitherLineEnd() throws IOException {
        Cli bare = trace(META + "\n" + RECORDS);
        assertThat(bare.exit()).isEqualTo(1);
        assertThat(bare.out())
                .contains(
                        "build b1",
                        "hook A: 1 calls, 0 diverged, 0 errors",
                        "hook B: 2 calls, 1 diverged, 1 errors",
                        "hook Idle: never called");
        assertThat(trace(("\uFEFF{\"meta\":" + META + "}\n\n" + RECORDS).replace("\n", "\r\n")))
                .isEqualTo(bare);
        assertThat(TraceReader.read(folder.resolve("t.jsonl"), hook -> true).controlWords())
                .containsExactly(new Trace.ControlWord(0x127f, 2));
    }

    @Test
    void aTraceHasTheLabsExitCodes() throws IOException {
        String cut = META + "\n" + RECORDS + "{\"hook\":\"A\",\"cal";
        assertThat(trace(cut).exit()).isEqualTo(2);
        assertThat(trace(cut).out()).contains("1 invalid record(s), the first at line 5");
        assertThat(trace(cut, "--skip-invalid").exit()).isEqualTo(1);
        assertThat(trace(cut, "--skip-invalid", "--hook", "A").exit()).isZero();
        trace(cut, "--hook", "C").assertRefused("no hook named C");
        trace("").assertRefused("no meta record");
    }

    @Test
    void aRecordLongerThanTheBufferIsOneRecordAndOnePastTheLimitIsRefused() throws IOException {
        assertThat(trace(META + "\n{\"hook\":\"A\",\"args\":\"" + "x".repeat(300_000) + "\"}\n")
                        .out())
                .contains("hook A: 1 calls");
        trace("x".repeat(17 << 20)).assertRefused("limit of 16 MB");
    }

    @Test
    void aConfigIsDeployedWithItsUnknownKeysAndAlwaysFlushes() {
        ShimConfig config = ShimConfig.parse(
                "shim.cfg",
                "\uFEFFHOOKS = Trace\u00a0# c\r\n\r\nHook.Fleet::Move=REPLACE\r\ntrace.flush=lazy\r\nNew.Key=A=b\r\n"
                        .getBytes(UTF_8));
        assertThat(new String(config.deployed(), UTF_8))
                .isEqualTo("hooks=trace\r\nhook.Fleet::Move=replace\r\ntrace.flush=always\r\nNew.Key=A=b\r\n");
        assertThatThrownBy(() -> ShimConfig.parse("shim.cfg", "hooks=trace".getBytes(StandardCharsets.UTF_16)))
                .hasMessageContaining("UTF-16");
    }

    @Test
    void aSettingThatTheShimRejectedIsQuoted() {
        String log = "trace: on\r\n[12:00] config: new.key=9 rejected (out of range)\r\n";
        assertThat(ShimComplaints.first(ShimConfig.EMPTY, log, null))
                .get()
                .asString()
                .endsWith("\"[12:00] config: new.key=9 rejected (out of range)\"");
        assertThat(ShimComplaints.first(ShimConfig.EMPTY, "trace: on", null)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "hook=replace, hooks", "Hoosk=replace, hooks", "hooks.A::B=replace, hook.A::B", "hook_A::B=compare, hook.A::B",
        "hok.A=off, hook.A", "hook A::B=replace, hook.A::B", "A::B=replace, hook.A::B", "hook.=replace, hooks",
        "fpu.forse=off, fpu.force", "fpu_force=off, fpu.force", "force.fpu=off, fpu.force",
                "trace.inlinemax=9, trace.inline_max",
        "trace.flsuh=lazy, trace.flush", "fpu.sample_tick=on, fpu.sample_ticks"
    })
    void aNearMissOfADocumentedKeyIsRefusedWithTheLikelySpelling(String line, String meant) {
        assertThatThrownBy(() -> ShimConfig.parse("shim.cfg", line.getBytes(UTF_8)))
                .hasMessageEndingWith("did you mean " + meant + "?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ai.seed=7", "fpu.log=on", "trace.depth=3", "hooks.log_level=2", "cheats=off"})
    void anyOtherKeyPassesThrough(String line) {
        assertThat(new String(ShimConfig.parse("shim.cfg", line.getBytes(UTF_8)).text(), UTF_8))
                .isEqualTo(line + "\r\n");
    }

    /** A letter is the forced word or the reset one, and the number how many records had it. */
    @ParameterizedTest
    @CsvSource({
        "F38, true",
        "R5 F38 R9, true",
        "F2 R3 F36 R4, true",
        "F1 R37, false",
        "F1 R37 F1, false",
        "F9 R1 F9 R1 F9, false",
        "R38, false"
    })
    void aForcedWordHasHeldIfItFillsTheTurn(String stretches, boolean held) {
        List<Trace.ControlWord> words = Stream.of(stretches.split(" ", -1))
                .map(one ->
                        new Trace.ControlWord(one.startsWith("F") ? 0x7f : 0x127f, Long.parseLong(one.substring(1))))
                .toList();
        assertThat(new Trace(null, new TreeMap<>(), List.of(), words, 0, 0).held(0x7f))
                .isEqualTo(held);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "127f"               | 4735
            "0X0000127F"         | 4735
            "007f"               | 127
            4735.0               | 4735
            {"t":"u32","v":4735} | 4735
            "unknown"            |
            [1, 2]               |
            """)
    void anOddControlWordDoesNotVoidItsRecord(String spelling, Integer word) throws IOException {
        assertThat(trace(META + "\n{\"fpu_cw\":" + spelling + ",\"hook\":\"A\",\"diverged\":true}\n")
                        .exit())
                .isOne();
        assertThat(TraceReader.read(folder.resolve("t.jsonl"), hook -> true).controlWords())
                .isEqualTo(word == null ? List.of() : List.of(new Trace.ControlWord(word, 1)));
    }

    @ParameterizedTest
    @CsvSource({"UTF-16", "UTF-16LE", "x-UTF-16LE-BOM"})
    void aTraceInUtf16IsRefusedByName(String encoding) throws IOException {
        Path file = Files.write(folder.resolve("t.jsonl"), (META + "\n" + RECORDS).getBytes(Charset.forName(encoding)));
        Cli.run(Map.of(), "trace", file).assertRefused("UTF-16");
    }
}
