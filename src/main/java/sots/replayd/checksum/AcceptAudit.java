package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What each rule accepted, so that a rule which is stale or too wide can be seen.
 *
 * @param checksums in how many turns {@code /Summary/Checksum} went along
 */
public record AcceptAudit(List<RuleHits> rules, int checksums) {
    /**
     * @param turns such as {@code 37} or {@code 37..40}; null for every turn
     * @param largestUlps null unless the rule accepted a pair of floats
     */
    public record RuleHits(
            int line,
            String path,
            @Nullable Long ulps,
            @Nullable String turns,
            String why,
            int hits,
            @Nullable Long largestUlps) {
        private String text() {
            return "rule at line " + line + ": " + path
                    + (ulps == null ? "" : ", ulps " + ulps)
                    + (turns == null ? "" : ", turns " + turns)
                    + ": " + (hits == 0 ? "HIT NOTHING" : hits + " hit(s)")
                    + (largestUlps == null ? "" : ", largest " + largestUlps + " ULP")
                    + "  (" + why + ")";
        }
    }

    public AcceptAudit {
        rules = List.copyOf(rules);
    }

    /** The report's text. It is empty if there are no rules. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        rules.forEach(rule -> lines.add(rule.text()));
        if (checksums > 0) {
            lines.add("/Summary/Checksum went along in " + checksums + " turn(s)");
        }
        if (rules.stream().anyMatch(rule -> rule.hits() == 0)) {
            lines.add("a rule that hit nothing is no longer needed, or its path, ulps or turns do not fit;"
                    + " to cover what is inside a frame, end the path with /**");
        }
        return List.copyOf(lines);
    }
}
