package sots.replayd.chain;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import sots.replayd.save.SaveReader;
import sots.replayd.store.Home;
import sots.replayd.store.NotFound;

/** The named chains of a home: a folder each, which can be copied to another host as it is. */
public final class Chains {
    private final Path folder;
    private final SaveReader reader;

    private final boolean takesPaths;
    private final UnaryOperator<String> presentName;

    public Chains(Path folder, SaveReader reader) {
        this(folder, reader, false, UnaryOperator.identity());
    }

    /** For a command that runs with its user's own rights: what is not a name in the home is a chain's folder or file. */
    public Chains orPaths() {
        return new Chains(folder, reader, true, presentName);
    }

    /** The chains under the names that a run knows them by. */
    public Chains asKnownTo(int run, ChainNames names) {
        return new Chains(folder, reader, takesPaths, name -> names.required(name, run));
    }

    private Chains(Path folder, SaveReader reader, boolean takesPaths, UnaryOperator<String> presentName) {
        this.presentName = presentName;
        this.takesPaths = takesPaths;
        this.folder = folder;
        this.reader = reader;
    }

    /** The chain of that name, whether or not it exists yet. */
    public ChainFile named(String name) {
        if (takesPaths && !names().contains(name)) {
            return at(Path.of(name), reader);
        }
        return new ChainFile(
                folder.resolve(Home.checkedName("chain", presentName.apply(name)))
                        .resolve("chain.json"),
                reader);
    }

    /** A folder stands for the chain.json in it, as in the home. */
    public static ChainFile at(Path path, SaveReader reader) {
        return new ChainFile(Files.isDirectory(path) ? path.resolve("chain.json") : path, reader);
    }

    public ChainFile existing(String name) {
        ChainFile chain = named(name);
        if (!chain.exists()) {
            throw new NotFound("there is no chain named " + name
                    + (takesPaths ? " in " + folder + ", and none at that path" : "; `replayd chains` lists them"));
        }
        return chain;
    }

    public List<String> names() {
        return Stream.of(requireNonNullElse(folder.toFile().list(), new String[0]))
                .filter(name -> Files.exists(folder.resolve(name).resolve("chain.json")))
                .sorted()
                .toList();
    }
}
