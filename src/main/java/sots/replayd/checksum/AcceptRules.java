package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import sots.replayd.checksum.AcceptAudit.RuleHits;
import sots.replayd.checksum.Acceptance.RuleHit;
import sots.replayd.store.Refusal;

/** The known differences of {@code --accept}. They filter a diff, and never change a root. */
public final class AcceptRules {
    public static final AcceptRules NONE = new AcceptRules(List.of());

    private final List<AcceptRule> rules;

    private AcceptRules(List<AcceptRule> rules) {
        this.rules = rules;
    }

    /** Refuses a mistake with its file and line. A file with only comments, or nothing, has no rules. */
    public static AcceptRules parse(String fileName, String text) {
        return new AcceptRules(new AcceptFile(fileName).rules(text));
    }

    /**
     * The line of a rules file that would accept one difference. Its {@code why} is empty, so it is refused until the
     * user gives a reason. There is none for a path that no rule may have.
     */
    public static Optional<String> ruleFor(int turn, String printedPath, @Nullable Long ulps) {
        try {
            AcceptRule.allowedPattern(printedPath);
        } catch (Refusal notAllowed) {
            return Optional.empty();
        }
        return Optional.of("- { path: '" + printedPath.replace("'", "''") + "', "
                + (ulps == null ? "" : "ulps: " + ulps + ", ") + "turns: " + turn + ", why: '' }");
    }

    public boolean isEmpty() {
        return rules.isEmpty();
    }

    /** Every rule that accepts a difference gets the hit, so that the order of the rules does not matter. */
    public Acceptance apply(int turn, List<Difference> differences) {
        List<Difference> remaining = new ArrayList<>();
        List<RuleHit> hits = new ArrayList<>();
        for (Difference difference : differences) {
            int before = hits.size();
            for (int i = 0; i < rules.size(); i++) {
                if (rules.get(i).accepts(turn, difference)) {
                    hits.add(new RuleHit(i, difference.ulps()));
                }
            }
            if (hits.size() == before) {
                remaining.add(difference);
            }
        }
        boolean checksum = !hits.isEmpty() && remaining.removeIf(AcceptRules::isChangedChecksum);
        return new Acceptance(remaining, differences.size() - remaining.size(), checksum, hits);
    }

    /** Sums up what {@link #apply} gave, with one acceptance for each turn. */
    public AcceptAudit audit(List<Acceptance> acceptances) {
        var byRule = acceptances.stream()
                .flatMap(acceptance -> acceptance.hits().stream())
                .collect(Collectors.groupingBy(RuleHit::rule));
        return new AcceptAudit(
                IntStream.range(0, rules.size())
                        .mapToObj(i -> summary(rules.get(i), byRule.getOrDefault(i, List.of())))
                        .toList(),
                (int) acceptances.stream().filter(Acceptance::checksum).count());
    }

    private static RuleHits summary(AcceptRule rule, List<RuleHit> hits) {
        Long largest = hits.stream()
                .map(RuleHit::ulps)
                .filter(Objects::nonNull)
                .max(Long::compare)
                .orElse(null);
        String turns = rule.turns() == null ? null : rule.turns().toString();
        return new RuleHits(rule.line(), rule.path(), rule.ulps(), turns, rule.why(), hits.size(), largest);
    }

    /** The game derives the value from the state. That explains another value, but not a missing one. */
    private static boolean isChangedChecksum(Difference difference) {
        return difference.change() == Difference.Change.VALUE
                && difference.path().equals(AcceptRule.CHECKSUM);
    }
}
