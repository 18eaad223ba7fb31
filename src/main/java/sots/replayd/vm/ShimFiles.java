package sots.replayd.vm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.lease.Lease;
import sots.replayd.shim.Build;
import sots.replayd.shim.ShimComplaints;
import sots.replayd.shim.Trace;
import sots.replayd.shim.TraceReader;
import sots.replayd.store.Sha;
import sots.replayd.store.UserFiles;

/** The shim's files on the guest, for one game process: the build that goes in, the log and trace that come out. */
final class ShimFiles {
    static final String TRACE = "trace.jsonl";

    private final Vm vm;
    private final Build build;
    private final GuestPath trace;
    private long traceOffset;
    /** Each part of the trace begins with it, so that each is a trace by itself. */
    private String metaLine = "";

    private Trace.@Nullable Meta meta;
    private boolean logRead;

    ShimFiles(Vm vm, Build build) {
        this.vm = vm;
        this.build = build;
        trace = vm.settings().game().trace(build.config().tracePath());
    }

    /** Only while no game is running. */
    void deploy(Lease lease, byte[] dll) {
        LabSettings.Game game = vm.settings().game();
        // These go first, since the last game's trace may have filled the disk.
        lease.clearForGame(trace);
        lease.clearForGame(game.shimLog());
        lease.install(game.dll(), dll);
        lease.install(game.shimConfig(), build.config().deployed());
        if (!vm.files().read(game.dll()).map(Sha::of).equals(Optional.of(build.dll()))) {
            throw new LabFault(
                    LabFault.Severity.PASSING, game.dll() + " does not have the hash of the DLL that we put there");
        }
    }

    /**
     * Copies what the trace has gained since the last call into the evidence.
     *
     * @param ended whether the game is gone; until then a last line with no end is still being written
     */
    @Nullable
    Trace collectTrace(AttemptEvidence evidence, boolean ended) {
        if (!vm.files().isFile(trace)) {
            return null;
        }
        Path file = evidence.file(TRACE);
        try {
            try (OutputStream out = Files.newOutputStream(file)) {
                out.write(metaLine.getBytes(ISO_8859_1));
                vm.files().readFrom(trace, traceOffset, out);
            }
            traceOffset += (ended ? Files.size(file) : dropCutLine(file)) - metaLine.length();
            try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
                metaLine = lines.findFirst().map(line -> line + "\n").orElse("");
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + file + ": " + UserFiles.why(e), e);
        }
        Trace part = TraceReader.read(file, hook -> true);
        meta = part.meta();
        return meta == null ? null : part;
    }

    /** The shim reads its configuration once, so this looks once for each process, and after a failure. */
    Optional<String> complaint(AttemptEvidence evidence, boolean ended) {
        if (logRead && !ended) {
            return Optional.empty();
        }
        Optional<byte[]> log = vm.files().read(vm.settings().game().shimLog());
        log.ifPresent(content -> evidence.keep("shim.log", content));
        logRead = true;
        return ShimComplaints.first(
                build.config(), log.map(content -> new String(content, UTF_8)).orElse(""), meta);
    }

    private static long dropCutLine(Path file) throws IOException {
        try (RandomAccessFile part = new RandomAccessFile(file.toFile(), "rw")) {
            long length = part.length();
            for (; length > 0; length--) {
                part.seek(length - 1);
                if (part.read() == '\n') {
                    break;
                }
            }
            part.setLength(length);
            return length;
        }
    }
}
