package sots.replayd.cli.offline;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.store.UserFiles;

/** How the commands that need no daemon read saves. */
public final class ReaderOptions {
    /** The reader has its own, lower limits. This one keeps a wrong file out of memory. */
    private static final long LARGEST_FILE = 256L << 20;

    @Option(
            names = "--hints",
            paramLabel = "FILE",
            description = "The lab's corrections to the type hints. They change the reader's fingerprint.")
    private @Nullable Path hints;

    private @Nullable SaveReader reader;

    public boolean hasHints() {
        return hints != null;
    }

    public synchronized SaveReader reader() {
        if (reader == null) {
            reader = hints == null
                    ? SaveReader.standard()
                    : SaveReader.standard().withCorrections(hints.toString(), UserFiles.text(hints));
        }
        return reader;
    }

    Save read(Path file) {
        return reader().read(file.toString(), bytes(file));
    }

    static byte[] bytes(Path file) {
        return UserFiles.read(file, LARGEST_FILE);
    }
}
