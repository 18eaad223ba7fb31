package sots.replayd.checksum;

import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import sots.replayd.save.Coverage;
import sots.replayd.save.Save;

/** The checksum of one save under one policy. It keeps the save's items, so that it can be diffed. */
public final class StateTree {
    private final Policy policy;
    private final @Nullable String pi;
    private final Save state;
    private final Map<String, Integer> maskHits;
    private final Digest root;
    private final Map<String, Digest> subsystems;

    private StateTree(Save save, Policy policy, @Nullable String pi) {
        Normaliser normaliser = new Normaliser(policy);
        Subsystems parts = new Subsystems();
        this.policy = policy;
        this.state = normaliser.apply(save);
        this.maskHits = normaliser.maskHits();
        this.pi = pi;
        Digest plain = parts.root(policy, Folding.of(state));
        this.root = pi == null
                ? plain
                : new Preimage().in("relabel-new-ids").addText(pi).add(plain).finish();
        this.subsystems = parts.digests();
    }

    public static StateTree of(Save save, Policy policy) {
        return new StateTree(save, policy, null);
    }

    /** The tree of a save whose fleet ids were renamed by the permutation {@code pi}, which is hashed into the root. */
    static StateTree relabelled(Save save, Policy policy, String pi) {
        return new StateTree(save, policy, pi);
    }

    public Policy policy() {
        return policy;
    }

    public Digest root() {
        return root;
    }

    public int turn() {
        return state.turn();
    }

    public int leaves() {
        return Coverage.of(state).leaves();
    }

    /** Digests by path, in file order. Under one policy, two different roots differ in at least one of them. */
    public Map<String, Digest> subsystems() {
        return subsystems;
    }

    /** How many leaves the mask covered, by tag. A leaf counts even if it already had the masked value. */
    public Map<String, Integer> maskHits() {
        return maskHits;
    }

    /** What the mask covered, such as {@code [masked: Checksumx1, Statusx8]}. Empty with no mask. */
    public String maskAudit() {
        if (policy.mask() == Policy.Mask.NONE) {
            return "";
        }
        StringJoiner audit = new StringJoiner(", ", "[masked: ", "]");
        maskHits.forEach((tag, count) -> audit.add(tag + "x" + count));
        return maskHits.isEmpty() ? "[mask matched NOTHING -- check the rule paths]" : audit.toString();
    }

    /** The policy and any relabelling, in words. Two trees can be compared only if these are equal. */
    String terms() {
        return pi == null ? policy.toString() : policy + " modulo pi = " + pi;
    }

    /** The save with the policy's mask and float rule applied. */
    Save state() {
        return state;
    }
}
