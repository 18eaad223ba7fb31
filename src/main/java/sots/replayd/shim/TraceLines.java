package sots.replayd.shim;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import sots.replayd.store.Refusal;
import sots.replayd.store.UserFiles;

/** Splits a trace into lines, holding one at a time. */
final class TraceLines {
    static final long END = Long.MAX_VALUE;
    private static final int LONGEST_LINE = 16 << 20;

    interface Receiver {
        /** The buffer is used again for later lines. {@code offset} is where the line begins in the file. */
        void line(byte[] buffer, int start, int length, long offset);
    }

    private TraceLines() {}

    /** Hands over each line that begins at {@code from} or later, and before {@code to}. */
    static void split(Path file, long from, long to, Receiver receiver) {
        try (InputStream in = Files.newInputStream(file)) {
            if (from == 0 || in.skip(from) == from) {
                split(file, in, from, to, receiver);
            }
        } catch (IOException e) {
            throw new Refusal(file + ": " + UserFiles.why(e), e);
        }
    }

    private static void split(Path file, InputStream in, long from, long to, Receiver receiver) throws IOException {
        byte[] buffer = new byte[1 << 16];
        int filled = 0;
        long offset = from;
        long lines = 0;
        for (int read; offset < to && (read = in.read(buffer, filled, buffer.length - filled)) >= 0; ) {
            if (offset == 0 && filled == 0 && read >= 2 && isUtf16(buffer)) {
                throw new Refusal(
                        file
                                + ": this is UTF-16, as PowerShell's > writes it; copy the trace as it is, or save it as UTF-8");
            }
            int start = 0;
            int limit = filled + read;
            for (int end = newline(buffer, filled, limit);
                    end < limit && offset < to;
                    end = newline(buffer, start, limit)) {
                receiver.line(buffer, start, end - start, offset);
                lines++;
                offset += end + 1 - start;
                start = end + 1;
            }
            filled = limit - start;
            System.arraycopy(buffer, start, buffer, 0, filled);
            if (filled == LONGEST_LINE) {
                String place = from == 0 ? ":" + (lines + 1) : ", at byte " + offset;
                throw new Refusal(file + place + ": a line is longer than the limit of 16 MB");
            }
            buffer = filled == buffer.length ? Arrays.copyOf(buffer, filled * 2) : buffer;
        }
        if (offset < to) {
            receiver.line(buffer, 0, filled, offset);
        }
    }

    private static int newline(byte[] buffer, int from, int limit) {
        int at = from;
        while (at < limit && buffer[at] != '\n') {
            at++;
        }
        return at;
    }

    private static boolean isUtf16(byte[] start) {
        return Set.of("\u00ff\u00fe", "\u00fe\u00ff", "{\0", "\0{").contains(new String(start, 0, 2, ISO_8859_1));
    }
}
