package sots.replayd.checksum;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@link AcceptRules} made of one turn's differences.
 *
 * @param remaining the differences that were not accepted, in their order
 * @param accepted how many were accepted, {@code /Summary/Checksum} included
 * @param checksum whether {@code /Summary/Checksum} went along
 * @param hits one for each rule and each difference that it accepts
 */
public record Acceptance(List<Difference> remaining, int accepted, boolean checksum, List<RuleHit> hits) {
    /**
     * @param rule the rule's position in its file, from 0
     * @param ulps as in {@link Difference}
     */
    public record RuleHit(int rule, @Nullable Long ulps) {}

    public Acceptance {
        remaining = List.copyOf(remaining);
        hits = List.copyOf(hits);
    }
}
