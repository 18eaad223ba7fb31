package sots.replayd.cli.client;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sots.replayd.api.ChainSummary;
import sots.replayd.api.ChainView;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.JsonOption;
import sots.replayd.store.NotFound;
import sots.replayd.store.Refusal;

/** The verbs are not picocli's subcommands, since a chain may have a verb's name. */
@Command(
        description = "Lists the chains, shows one, or exports, imports, renames or removes one.",
        customSynopsis = {
            "replayd chains [--json] [CHAIN]",
            "       replayd chains [--json] export CHAIN FILE.zip",
            "       replayd chains [--json] import FILE.zip NAME",
            "       replayd chains [--json] rename OLD NEW",
            "       replayd chains [--json] remove CHAIN [--yes]"
        },
        footer = """
%nExamples:
  replayd chains main                     # its build, and the root of each turn
  replayd chains export main main.zip     # its saves by turn, its DLL and its shim.cfg
  replayd chains import main.zip theirs   # checks every file and every root first
  replayd chains rename theirs late-game
  replayd chains remove late-game         # asks first""")
public final class ChainsCommand implements Action {
    private static final long SLOW_IMPORT_BYTES = 300 << 20;

    private enum Verb {
        EXPORT("CHAIN", "FILE.zip"),
        IMPORT("FILE.zip", "NAME"),
        RENAME("OLD", "NEW"),
        REMOVE("CHAIN");

        private final int operands;
        private final String needs;

        Verb(String... operands) {
            this.operands = operands.length;
            needs = String.join(" ", operands);
        }

        static Optional<Verb> of(String word) {
            return Stream.of(values()).filter(verb -> verb.word().equals(word)).findFirst();
        }

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        String usage() {
            return "`replayd chains " + word() + " " + needs + "`";
        }
    }

    @Parameters(paramLabel = "WORD", description = "A chain's name, or a verb and what it needs.")
    private List<String> words = List.of();

    @Option(names = "--yes", description = "Remove without asking.")
    private boolean yes;

    @Mixin
    private JsonOption json;

    @Override
    public int run(Console console) {
        switch (words.size()) {
            case 0 -> list(console);
            case 1 -> show(console, words.getFirst());
            default -> obey(console);
        }
        return 0;
    }

    private void list(Console console) {
        List<ChainSummary> chains = all(console);
        json.print(console, chains, () -> ChainsText.list(console, chains));
    }

    private void show(Console console, String name) {
        try {
            ChainView chain = new Client(console).get(Client.chainPath(name), ChainView.class);
            json.print(console, chain, () -> ChainsText.show(console, chain));
        } catch (NotFound e) {
            throw Verb.of(name)
                    .map(verb -> new Refusal(
                            "there is no chain named " + name + "; to " + name + " one, use " + verb.usage()))
                    .orElse(e);
        }
    }

    private void obey(Console console) {
        Verb verb = Verb.of(words.getFirst())
                .orElseThrow(() -> new Refusal("chains takes one chain's name, or one of "
                        + Stream.of(Verb.values()).map(Verb::word).collect(Collectors.joining(", "))
                        + "; found \"" + String.join(" ", words) + "\". See `replayd chains --help`"));
        if (words.size() != 1 + verb.operands) {
            throw new Refusal("expected " + verb.usage() + "; found \"" + String.join(" ", words) + "\"");
        }
        switch (verb) {
            case EXPORT -> export(console, words.get(1), Path.of(words.get(2)));
            case IMPORT -> importAs(console, Path.of(words.get(1)), words.get(2));
            case RENAME -> rename(console, words.get(1), words.get(2));
            case REMOVE -> remove(console, words.get(1));
        }
    }

    private void export(Console console, String name, Path file) {
        ChainZips.ExportedZip zip = new ChainZips(new Client(console)).export(name, file);
        json.print(
                console,
                zip,
                () -> console.say(
                        String.format(Locale.ROOT, "exported %s to %s (%,d bytes)", name, file, zip.bytes())));
    }

    private void importAs(Console console, Path file, String name) {
        if (console.terminal() && file.toFile().length() > SLOW_IMPORT_BYTES) {
            console.err().println("every save is read and checked, which takes minutes for a chain of this size");
        }
        ChainSummary chain = new ChainZips(new Client(console)).importAs(file, name);
        json.print(console, chain, () -> {
            console.say("imported " + ChainsText.line(chain));
            if (chain.modes() != null) {
                console.say("`replayd verify " + name + "` shows that it reproduces here, and learns its turns' hooks");
            }
        });
    }

    private void rename(Console console, String name, String to) {
        ChainSummary chain = new Client(console)
                .post(Client.chainPath(name) + "/rename", new Form().field("to", to), ChainSummary.class);
        json.print(console, chain, () -> console.say("renamed " + name + " to " + chain.name()));
    }

    private void remove(Console console, String name) {
        String path = Client.chainPath(name) + "/remove";
        if (!yes) {
            askBeforeRemoving(console, name);
        }
        new Client(console).post(path, new Form());
        json.print(console, Map.of("removed", name), () -> console.say("removed " + name));
    }

    private static void askBeforeRemoving(Console console, String name) {
        if (!console.terminal()) {
            throw new Refusal("there is no terminal to ask on, so " + name + " was not removed; add --yes");
        }
        // From the list, which has a damaged chain too.
        ChainSummary chain = all(console).stream()
                .filter(known -> known.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new NotFound("there is no chain named " + name + "; `replayd chains` lists them"));
        String size = chain.problem() == null ? " and the saves of its " + chain.turnCount() + " turns" : "";
        if (!console.confirms("Remove the chain " + name + size + "? This cannot be undone.")) {
            throw new Refusal(name + " was not removed");
        }
    }

    private static List<ChainSummary> all(Console console) {
        return List.of(new Client(console).get("/api/chains", ChainSummary[].class));
    }
}
