package sots.replayd.shim;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;

/**
 * Spots misspelt keys of shim.cfg. The shim ignores a key that it does not know, so a typo would silently test nothing.
 */
final class KeySpelling {
    static final List<String> DOCUMENTED =
            List.of("hooks", "trace.path", "trace.inline_max", "trace.flush", "fpu.force", "fpu.sample_ticks");

    private static final Pattern PREFIXED = Pattern.compile("([A-Za-z]+)(?:[._ -]|:(?!:))+(.+)");

    private KeySpelling() {}

    /** The documented key that an unknown one is close to, if any. */
    static Optional<String> likelyMeant(String key, String value) {
        Optional<String> whole = DOCUMENTED.stream()
                .filter(known -> distance(key, known) <= (known.contains(".") ? 2 : 1) || isAnagram(key, known))
                .findFirst();
        if (whole.isPresent() || !value.toLowerCase(Locale.ROOT).matches(ShimConfig.MODES)) {
            return whole;
        }
        Matcher prefixed = PREFIXED.matcher(key);
        if (prefixed.matches() && (distance(prefixed.group(1), "hook") <= 1 || isAnagram(prefixed.group(1), "hook"))) {
            return Optional.of("hook." + prefixed.group(2));
        }
        return key.contains("::") ? Optional.of("hook." + key.replaceFirst("^\\w+\\.", "")) : Optional.empty();
    }

    private static int distance(String a, String b) {
        return LevenshteinDistance.getDefaultInstance().apply(letters(a), letters(b));
    }

    /** Catches swapped letters and swapped words. */
    private static boolean isAnagram(String a, String b) {
        return Arrays.equals(
                letters(a).chars().sorted().toArray(),
                letters(b).chars().sorted().toArray());
    }

    private static String letters(String key) {
        return key.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
    }
}
