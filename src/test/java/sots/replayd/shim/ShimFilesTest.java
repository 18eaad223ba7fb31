package sots.replayd.shim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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
}
