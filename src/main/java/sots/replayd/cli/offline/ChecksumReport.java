package sots.replayd.cli.offline;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sots.replayd.api.LeafView;
import sots.replayd.checksum.AcceptAudit;
import sots.replayd.checksum.AcceptRules;
import sots.replayd.checksum.Acceptance;
import sots.replayd.checksum.Diff;
import sots.replayd.checksum.Difference;
import sots.replayd.checksum.Digest;
import sots.replayd.checksum.Policy;
import sots.replayd.checksum.Relabelling;
import sots.replayd.checksum.StateTree;
import sots.replayd.cli.common.Console;
import sots.replayd.plan.Divergence;
import sots.replayd.plan.Verdict;
import sots.replayd.save.Coverage;
import sots.replayd.save.Save;

/** What {@code checksum} prints for one save or two. The lines have the shape of the lab's own tool's. */
record ChecksumReport(Console console, boolean json, Policy policy, String reader, boolean audited) {
    static final int MOST_LINES = 200;

    record One(
            String file,
            String root,
            int turn,
            int leaves,
            int inflatedBytes,
            int valueBytes,
            int rawLeaves,
            boolean coverageProved,
            String floats,
            String mask,
            Map<String, Integer> masked,
            String reader,
            Map<String, String> subsystems) {}

    /**
     * @param pi null unless the saves were compared modulo a relabelling
     * @param differences those that no rule accepted
     * @param accepted null if there are no rules
     */
    record Two(
            Verdict verdict,
            One a,
            One b,
            @Nullable String pi,
            @Nullable String relabelRefused,
            List<LeafView> differences,
            @Nullable AcceptAudit accepted) {}

    int one(Save save) {
        StateTree tree = StateTree.of(save, policy);
        One one = describe(save, tree);
        if (json) {
            console.json(one);
            return 0;
        }
        console.say("root " + one.root() + "  " + one.file());
        console.say("turn " + one.turn());
        console.say(policyLine(tree.maskAudit()));
        console.say(coverageLine(one));
        for (Map.Entry<String, Digest> subsystem : tree.subsystems().entrySet()) {
            console.say("  " + subsystem.getValue().abbreviated() + "  " + subsystem.getKey());
        }
        return 0;
    }

    int two(Save first, Save second, @Nullable Save preTurn, @Nullable Long ulps, AcceptRules rules) {
        StateTree a = StateTree.of(first, policy);
        StateTree b = StateTree.of(second, policy);
        List<String> relabelLines = new ArrayList<>();
        String pi = null;
        String refusal = null;
        Relabelling relabelling = preTurn == null ? null : Relabelling.of(preTurn, first, second, policy);
        if (relabelling instanceof Relabelling.Applied applied) {
            a = applied.a();
            b = applied.b();
            pi = applied.pi();
            relabelLines.add("relabel: pi = " + pi);
            relabelLines.addAll(applied.notes());
        } else if (relabelling instanceof Relabelling.Refused refused) {
            refusal = refused.guard() + ": " + refused.reason();
            relabelLines.add("relabel: REFUSED by " + refusal);
        }
        Acceptance acceptance = rules.apply(second.turn(), Diff.between(a, b));
        AcceptAudit audit = rules.isEmpty() ? null : rules.audit(List.of(acceptance));
        List<Difference> differences = acceptance.remaining();
        Verdict verdict = a.root().equals(b.root()) ? Verdict.IDENTICAL : verdictOfUnequal(acceptance);
        if (json) {
            console.json(new Two(
                    verdict,
                    describe(first, a),
                    describe(second, b),
                    pi,
                    refusal,
                    LeafView.of(differences.stream()
                            .map(difference -> Divergence.LeafChange.of(difference, null))
                            .toList()),
                    audit));
            return verdict.exitCode();
        }
        console.say("A  " + a.root() + "  " + first.name());
        console.say("B  " + b.root() + "  " + second.name());
        console.say(policyLine(
                a.maskAudit().equals(b.maskAudit()) ? a.maskAudit() : "A " + a.maskAudit() + " B " + b.maskAudit()));
        console.say(coverageLine(describe(first, a)) + "  [A]");
        console.say(coverageLine(describe(second, b)) + "  [B]");
        relabelLines.forEach(console::say);
        String modulo = pi == null ? "" : " modulo pi = " + pi;
        console.say(verdictLine(verdict, acceptance) + modulo);
        console.saySome(
                differences.stream()
                        .map(difference -> "  " + (ulps == null ? difference.line() : difference.line(ulps)))
                        .toList(),
                MOST_LINES);
        if (ulps != null) {
            List<Difference> moved = differences.stream()
                    .filter(difference -> difference.change() == Difference.Change.FLOAT)
                    .toList();
            console.say("floats: " + moved.size() + " differ, "
                    + moved.stream()
                            .filter(difference -> difference.isWithin(ulps))
                            .count() + " within " + ulps + " ULP");
        }
        if (audit != null) {
            audit.lines().forEach(console::say);
        }
        return verdict.exitCode();
    }

    private static Verdict verdictOfUnequal(Acceptance acceptance) {
        return acceptance.accepted() > 0 && acceptance.remaining().isEmpty() ? Verdict.ACCEPTED : Verdict.DIVERGED;
    }

    private static String verdictLine(Verdict verdict, Acceptance acceptance) {
        return switch (verdict) {
            case ACCEPTED -> "ACCEPTED: " + acceptance.accepted() + " leaf difference(s), all accepted";
            case DIVERGED ->
                "DIVERGED: " + acceptance.remaining().size() + " leaf difference(s)"
                        + (acceptance.accepted() == 0 ? "" : ", and " + acceptance.accepted() + " more accepted");
            default -> verdict.toString();
        };
    }

    private One describe(Save save, StateTree tree) {
        Coverage coverage = Coverage.of(save);
        Map<String, String> subsystems = new LinkedHashMap<>();
        tree.subsystems().forEach((path, digest) -> subsystems.put(path, digest.toString()));
        return new One(
                save.name(),
                tree.root().toString(),
                tree.turn(),
                coverage.leaves(),
                coverage.inflatedBytes(),
                coverage.valueBytes(),
                coverage.rawLeaves(),
                audited,
                policy.floats().toString(),
                policy.mask().toString(),
                tree.maskHits(),
                reader,
                subsystems);
    }

    private String policyLine(String audit) {
        return "policy: " + policy + " reader=" + reader + (audit.isEmpty() ? "" : "  " + audit);
    }

    private String coverageLine(One save) {
        return "coverage: "
                + (audited
                        ? "PROVED (" + save.inflatedBytes() + " bytes rebuilt == inflated)"
                        : "NOT AUDITED (--no-audit)")
                + "; " + save.leaves() + " leaves, " + save.valueBytes() + " value bytes, " + save.rawLeaves() + " raw";
    }
}
