package sots.replayd.chain;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import sots.replayd.save.SaveReader;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Home;
import sots.replayd.store.Refusal;
import sots.replayd.store.UserFiles;
import sots.replayd.store.UserZip;
import sots.replayd.store.ZipLimits;

/** Makes chains from zips. Each is built in a work folder beside the chains, and gets its name only when it is whole. */
public final class ChainImports {
    /** No chain's name starts with a dot. */
    private static final String WORK_PREFIX = ".import-";

    private final Path folder;
    private final SaveReader reader;
    private final BiConsumer<String, Runnable> whileUnneeded;
    /** One zip is checked at a time, so that the daemon holds one save for each core however many people import. */
    private final Object checking = new Object();

    /**
     * @param folder the one that has the chains
     * @param whileUnneeded does the step that gives a chain its name, or refuses if a run needs that name
     */
    public ChainImports(Path folder, SaveReader reader, BiConsumer<String, Runnable> whileUnneeded) {
        this.whileUnneeded = whileUnneeded;
        this.folder = folder;
        this.reader = reader;
    }

    /** Removes what a daemon left that was killed during an import. No import may be under way. */
    public void removeLeftovers() {
        Stream.of(requireNonNullElse(folder.toFile().list(), new String[0]))
                .filter(name -> name.startsWith(WORK_PREFIX))
                .forEach(name -> AtomicFiles.deleteTree(folder.resolve(name)));
    }

    public void add(String name, InputStream zip) {
        checkFree(name);
        try {
            Path work = Files.createTempDirectory(Files.createDirectories(folder), WORK_PREFIX);
            try {
                // A zip's index is at its end, so it is put on the disk first.
                Path received = work.resolve("received.zip");
                receive(zip, received);
                // One level down, since a folder with a chain.json in it would be listed.
                Path built = work.resolve("chain");
                unpack(received, built);
                putInPlace(built, name);
            } finally {
                AtomicFiles.deleteTree(work);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot import " + name + " into " + folder + ": " + UserFiles.why(e), e);
        }
    }

    private static void receive(InputStream zip, Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            byte[] buffer = new byte[1 << 16];
            long total = 0;
            for (int count = zip.read(buffer); count >= 0; count = zip.read(buffer)) {
                total += count;
                ZipLimits.checkTotal("the zip", total);
                out.write(buffer, 0, count);
            }
        }
    }

    private void unpack(Path received, Path built) throws IOException {
        synchronized (checking) {
            try (UserZip zip = UserZip.open(received)) {
                new ZippedChain(zip, reader).unpackInto(new ChainFile(built.resolve("chain.json"), reader));
            }
        }
    }

    /** The one step that others can see. The name may have been taken while the zip was checked. */
    private void putInPlace(Path built, String name) {
        whileUnneeded.accept(name, () -> {
            checkFree(name);
            AtomicFiles.renameFolder(built, folder.resolve(name));
        });
    }

    private void checkFree(String name) {
        Path place = folder.resolve(Home.checkedName("chain", name));
        if (Files.exists(place.resolve("chain.json"))) {
            throw nameTaken(name);
        }
        if (Files.exists(place, LinkOption.NOFOLLOW_LINKS)) {
            throw new Refusal(place + " is in the way, though it is not a chain; choose another name");
        }
    }

    public static Refusal nameTaken(String name) {
        return new Refusal("the chain " + name + " exists; choose another name, or rename or remove it first");
    }
}
