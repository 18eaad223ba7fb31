package sots.replayd.chain;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import sots.replayd.checksum.Policy;
import sots.replayd.checksum.StateTree;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Damaged;
import sots.replayd.store.Json;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;
import sots.replayd.store.UserZip;
import tools.jackson.core.JacksonException;

/**
 * The chain in a zip. Only what its files prove is taken over. What runs have shown of it elsewhere is left behind: a
 * false claim that a turn calls no hook would let {@code verify --affected} pass without playing that turn.
 */
final class ZippedChain {
    private final UserZip zip;
    private final SaveReader reader;
    /** The folder in the zip that has chain.json, with its slash; empty for the top. */
    private final String top;

    ZippedChain(UserZip zip, SaveReader reader) {
        this.zip = zip;
        this.reader = reader;
        top = topOf(zip);
    }

    /** The quick checks come first, and reading the saves last. */
    void unpackInto(ChainFile target) {
        Chain claimed = readClaims();
        Map<String, Sha> files = ZipLayout.files(claimed);
        checkNames(files);
        if (claimed.origin() != null) {
            checkOrigin(claimed.origin(), claimed.policy());
        }
        files.forEach((name, sha) -> {
            if (!target.files().put(zip.read(top + name)).equals(sha)) {
                throw new Refusal(top + name + " does not have the SHA-256 that " + ZipLayout.CHAIN
                        + " gives it: it was changed, or packed as a link");
            }
        });
        List<Chain.Entry> entries = claimed.turns().parallelStream()
                .map(entry -> derive(target, claimed, entry))
                .toList();
        target.write(Chain.of(claimed.policy(), reader.fingerprint(), claimed.origin(), entries));
    }

    private static String topOf(UserZip zip) {
        List<String> found = zip.names().stream()
                .filter(name -> ("/" + name).endsWith("/" + ZipLayout.CHAIN))
                .toList();
        if (found.size() > 1) {
            throw new Refusal("the zip has more than one chain, such as " + found.get(0) + " and " + found.get(1)
                    + "; import one at a time");
        }
        if (found.isEmpty()) {
            throw new Refusal("the zip has no " + ZipLayout.CHAIN + "; "
                    + zip.names().stream()
                            .filter(name -> name.endsWith(".zip"))
                            .findFirst()
                            .map(inner -> "it holds another zip, " + inner + ", so unpack it and import that")
                            .orElse("`replayd chains export` writes one that can be imported"));
        }
        return found.getFirst().substring(0, found.getFirst().length() - ZipLayout.CHAIN.length());
    }

    private Chain readClaims() {
        Path name = Path.of(ZipLayout.CHAIN);
        try {
            Chain chain = Json.bindWhole(
                    name, Json.MAPPER.readTree(zip.read(top + ZipLayout.CHAIN)), Chain.FORMAT, Chain.class);
            ChainFile.checkNoGap(name, chain);
            ChainFile.checkCount(name, chain);
            return chain;
        } catch (JacksonException e) {
            throw new Refusal(name + " is not JSON: " + e.getOriginalMessage(), e);
        } catch (Damaged e) {
            // The request is at fault, and nothing that we have stored.
            throw new Refusal(String.valueOf(e.getMessage()), e);
        }
    }

    private void checkNames(Map<String, Sha> files) {
        List<String> present = zip.names().stream()
                .filter(name -> name.startsWith(top))
                .map(name -> name.substring(top.length()))
                .toList();
        if (present.stream().noneMatch(ZipLayout::isSave)
                && present.stream().anyMatch(name -> name.startsWith("chain.files/"))) {
            throw new Refusal("the zip has a chain's folder as a daemon stores it, and not an export; use `replayd"
                    + " chains export`, or unpack that folder into $REPLAYD_HOME/chains");
        }
        for (String name : files.keySet()) {
            if (!zip.names().contains(top + name)) {
                throw new Refusal(top + name + " is missing from the zip");
            }
        }
        for (String name : present) {
            if (ZipLayout.isSave(name) && !files.containsKey(name)) {
                throw new Refusal(
                        top + name + " is not a turn of " + ZipLayout.CHAIN + ", and would be lost; remove it");
            }
        }
    }

    private void checkOrigin(Chain.Origin origin, Policy policy) {
        if (!policy.equals(Policy.STRICT)) {
            throw new Refusal(ZipLayout.CHAIN + " has " + policy + ", which hides differences; a recorded chain has "
                    + Policy.STRICT);
        }
        if (origin.recipe().stream().anyMatch(Objects::isNull)) {
            throw new Refusal(ZipLayout.CHAIN + " has a null in its recipe");
        }
        String name = top + ZipLayout.CFG;
        if (!ShimConfig.parse(name, zip.read(name)).equals(origin.cfg())) {
            throw new Refusal(
                    name + " does not have the settings that " + ZipLayout.CHAIN + " says the chain was recorded with");
        }
    }

    private Chain.Entry derive(ChainFile target, Chain claimed, Chain.Entry entry) {
        int turn = entry.turn();
        if (entry.preTurnSave() != null) {
            String name = top + ZipLayout.preTurnSave(turn);
            checkTurn(reader.readWithoutAudit(name, target.files().get(entry.preTurnSave())), turn - 1);
        }
        Save save = reader.read(top + ZipLayout.save(turn), target.files().get(entry.save()));
        checkTurn(save, turn);
        Chain.Entry derived = Chain.Entry.of(StateTree.of(save, claimed.policy()), entry.save(), entry.preTurnSave());
        // Another reader's roots cannot be compared with ours, which replace them.
        if (!target.readerChanged(claimed)
                && !(derived.root().equals(entry.root())
                        && derived.subsystemsUnlike(entry).isEmpty())) {
            throw new Refusal(ZipLayout.CHAIN + ": the entry of turn " + turn + " is not that of " + save.name());
        }
        return derived;
    }

    private static void checkTurn(Save save, int expected) {
        if (save.turn() != expected) {
            throw new Refusal(save.name() + " should be of turn " + expected + ", and is of turn " + save.turn());
        }
    }
}
