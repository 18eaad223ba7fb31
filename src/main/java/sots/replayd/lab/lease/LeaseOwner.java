package sots.replayd.lab.lease;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.OptionalInt;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import sots.replayd.store.Sha;

/**
 * The daemon and the VM id that a lease belongs to. Only they may restore it without force. Both are in the name of the
 * lease's folder, as in {@code 3fa81c07-140-9be2d410}, so a damaged journal does not lose them.
 */
record LeaseOwner(String daemon, int vm) {
    private static final String HOLD = "-hold";
    private static final Pattern NAME = Pattern.compile("([0-9a-f]{8})-(\\d{1,9})-[0-9a-f]{8}(" + HOLD + ")?");

    static LeaseOwner of(String home, String copy, int vm) {
        return new LeaseOwner(Sha.of((home + " " + copy).getBytes(UTF_8)).hex().substring(0, 8), vm);
    }

    static boolean isLeaseName(String name) {
        return NAME.matcher(name).matches();
    }

    /** A name that no lease has had. */
    String newLeaseName(boolean byHand) {
        return this + "-" + UUID.randomUUID().toString().substring(0, 8) + (byHand ? HOLD : "");
    }

    boolean owns(String name) {
        return name.startsWith(this + "-");
    }

    boolean ownsForARun(String name) {
        return owns(name) && !name.endsWith(HOLD);
    }

    /** The VM id under which this same daemon has that lease, if it is another. */
    OptionalInt otherVmOf(String name) {
        Matcher parts = NAME.matcher(name);
        return parts.matches() && parts.group(1).equals(daemon) && !owns(name)
                ? OptionalInt.of(Integer.parseInt(parts.group(2)))
                : OptionalInt.empty();
    }

    @Override
    public String toString() {
        return daemon + "-" + vm;
    }
}
