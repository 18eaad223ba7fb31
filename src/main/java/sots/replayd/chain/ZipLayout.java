package sots.replayd.chain;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import sots.replayd.store.Sha;

/** The names of the files in a chain's zip. */
final class ZipLayout {
    static final String CHAIN = "chain.json";
    static final String CFG = "shim.cfg";

    private static final String DLL = "binkw32.dll";

    private ZipLayout() {}

    static String save(int turn) {
        return String.format(Locale.ROOT, "saves/turn-%04d.sav", turn);
    }

    static String preTurnSave(int turn) {
        return String.format(Locale.ROOT, "pre-turn/before-turn-%04d.sav", turn);
    }

    static boolean isSave(String name) {
        return name.matches("saves/turn-\\d+\\.sav");
    }

    /** Every file that the chain knows by its hash, by its name in the zip. */
    static Map<String, Sha> files(Chain chain) {
        Map<String, Sha> files = new LinkedHashMap<>();
        if (chain.origin() != null) {
            files.put(DLL, chain.origin().dll());
        }
        for (Chain.Entry entry : chain.turns()) {
            files.put(save(entry.turn()), entry.save());
            if (entry.preTurnSave() != null) {
                files.put(preTurnSave(entry.turn()), entry.preTurnSave());
            }
        }
        return files;
    }
}
