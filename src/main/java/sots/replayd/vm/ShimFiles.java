package sots.replayd.vm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.OptionalLong;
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
    private boolean locked;

    /** The file of the current attempt's part of the trace, and how much of it is whole. */
    private @Nullable Path copy;

    private long copied;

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
        copyInto(file, ended);
        Trace part = TraceReader.read(file, hook -> true);
        meta = part.meta();
        return meta == null ? null : part;
    }

    /** How long the attempt's trace is just now. Empty if the game keeps the file to itself. */
    OptionalLong mark(AttemptEvidence evidence) {
        try {
            if (!locked) {
                copyInto(evidence.file(TRACE), false);
            }
        } catch (LabFault e) {
            if (e.severity() != LabFault.Severity.FILE_BUSY) {
                throw e;
            }
            locked = true;
        }
        return locked ? OptionalLong.empty() : OptionalLong.of(copied);
    }

    private void copyInto(Path file, boolean ended) {
        try {
            if (!file.equals(copy)) {
                Files.writeString(file, metaLine, ISO_8859_1);
                copy = file;
                copied = metaLine.length();
            }
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                // A download that failed half way has left a part.
                vm.files()
                        .readFrom(
                                trace,
                                traceOffset,
                                Channels.newOutputStream(
                                        channel.truncate(copied).position(copied)));
            }
            long length = ended ? Files.size(file) : dropCutLine(file);
            traceOffset += length - copied;
            copied = length;
            try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
                metaLine = lines.findFirst().map(line -> line + "\n").orElse("");
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + file + ": " + UserFiles.why(e), e);
        }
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
