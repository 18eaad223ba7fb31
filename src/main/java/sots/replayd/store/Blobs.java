package sots.replayd.store;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A folder of files named by their hash. Reading checks the hash, so damage is never taken for content. */
public final class Blobs {
    private final Path folder;
    private final @Nullable Blobs shared;

    public Blobs(Path folder) {
        this(folder, null);
    }

    private Blobs(Path folder, @Nullable Blobs shared) {
        this.folder = folder;
        this.shared = shared;
    }

    /** This folder, reading from {@code other} as well and not storing again what that holds. */
    public Blobs over(Blobs other) {
        return new Blobs(folder, shared == null ? other : shared.over(other));
    }

    public Sha put(byte[] content) {
        Sha sha = Sha.of(content);
        if (!has(sha)) {
            AtomicFiles.write(path(sha), content);
        }
        return sha;
    }

    public boolean has(Sha sha) {
        return Files.exists(path(sha));
    }

    public byte[] get(Sha sha) {
        byte[] content = AtomicFiles.readStored(path(sha));
        if (!Sha.of(content).equals(sha)) {
            throw new Damaged(path(sha) + ": damaged, its content no longer has that hash; restore it from a copy");
        }
        return content;
    }

    private Path path(Sha sha) {
        return shared != null && shared.has(sha) ? shared.path(sha) : folder.resolve(sha.hex());
    }
}
