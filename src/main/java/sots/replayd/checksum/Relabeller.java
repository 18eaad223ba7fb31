package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import sots.replayd.checksum.Relabelling.Applied;
import sots.replayd.checksum.Relabelling.Refused;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;

/**
 * Works out pi, the permutation that maps one save's new fleet ids to the other's. Five checks, the guards G1 to G5 of
 * docs/save-format.md, must pass before it is applied.
 */
final class Relabeller {
    private static final int MOST_SITES_NAMED = 4;
    private static final List<String> NOTES = List.of(
            "/Summary/Checksum is masked: the game derives it from the state, ids included, by a rule that is not known",
            "the id lists of /Sim are compared as sets");

    private final Save a;
    private final Save b;
    private final Policy policy;
    private final List<String> sites = new ArrayList<>();
    private int siteCount;

    Relabeller(Save a, Save b, Policy policy) {
        this.a = new Normaliser(policy).apply(a);
        this.b = new Normaliser(policy).apply(b);
        this.policy = policy;
    }

    Relabelling since(Save preTurn) {
        List<NewFleet> newInA = NewFleet.newIn(a, preTurn);
        List<NewFleet> newInB = NewFleet.newIn(b, preTurn);
        if (newInA.isEmpty() && newInB.isEmpty()) {
            return refused("G1", "no fleet id is new since " + preTurn.name());
        }
        List<NewFleet> inA = newInA.stream().filter(NewFleet::mintedByClient).toList();
        List<NewFleet> inB = newInB.stream().filter(NewFleet::mintedByClient).toList();
        if (inA.isEmpty() && inB.isEmpty()) {
            return refused("G2", "every new fleet id has node 0, so no client minted it: " + both(newInA, newInB));
        }
        if (!ids(inA).equals(ids(inB))) {
            return refused("G3", "the saves minted different fleet ids: " + both(inA, inB));
        }
        if (new HashSet<>(ids(inA)).size() < inA.size()) {
            return refused("G3", "two new fleets share an id: " + both(inA, inB));
        }
        return match(inA, inB);
    }

    private Relabelling match(List<NewFleet> inA, List<NewFleet> inB) {
        Map<String, Integer> idsInA = new HashMap<>();
        Map<String, Integer> idsInB = new HashMap<>();
        for (int i = 0; i < inA.size(); i++) {
            if (idsInA.put(inA.get(i).key(), inA.get(i).id()) != null) {
                return twins(a, inA.get(i));
            }
            if (idsInB.put(inB.get(i).key(), inB.get(i).id()) != null) {
                return twins(b, inB.get(i));
            }
        }
        Map<Integer, Integer> moves = new HashMap<>();
        for (NewFleet fleet : inA) {
            Integer partner = idsInB.get(fleet.key());
            if (partner == null) {
                return refused(
                        "G4",
                        "fleet " + fleet.id() + " of " + a.name() + " is " + fleet.key() + ", and no new fleet of "
                                + b.name() + " is");
            }
            if (partner != fleet.id()) {
                moves.put(fleet.id(), partner);
            }
        }
        return apply(new Permutation(moves));
    }

    private Relabelling apply(Permutation pi) {
        if (pi.isIdentity()) {
            return applied(pi, a, b, List.of("no fleet changed its id, so nothing is masked or reordered"));
        }
        Save newA = rewrite(a, pi.moved(), id -> id);
        Save newB = rewrite(b, pi.moved(), pi.inverse()::apply);
        if (siteCount == 0) {
            return applied(pi, newA, newB, NOTES);
        }
        String more = siteCount > sites.size() ? " and " + (siteCount - sites.size()) + " more" : "";
        return new Refused(
                "G5",
                "pi = " + pi + " moves an id that is also at a site not known as a fleet reference: "
                        + String.join(", ", sites) + more,
                explainsAll(pi, newA, newB));
    }

    private Save rewrite(Save save, Set<Integer> moved, IntUnaryOperator rename) {
        return new FleetIdRewriter(moved, rename, (leaf, trail) -> {
                    if (++siteCount <= MOST_SITES_NAMED) {
                        sites.add(TreeStep.path(trail) + " = " + leaf.asInt() + " in " + save.name());
                    }
                    return leaf;
                })
                .apply(save);
    }

    /**
     * Whether pi explains every difference. Each leaf that holds a moved id and is not a known fleet reference must
     * either be equal in both saves or have changed as pi says, and all other leaves must be equal.
     */
    private static boolean explainsAll(Permutation pi, Save newA, Save newB) {
        List<Integer> inA = new ArrayList<>();
        List<Integer> inB = new ArrayList<>();
        return withSitesBlank(newA, pi, inA).equals(withSitesBlank(newB, pi, inB))
                && IntStream.range(0, inA.size())
                        .allMatch(i -> inA.get(i).equals(inB.get(i)) || pi.apply(inA.get(i)) == inB.get(i));
    }

    private static Save withSitesBlank(Save save, Permutation pi, List<Integer> values) {
        // The placeholder is a moved id, because no leaf that is left alone can have that value.
        int blank = Collections.min(pi.moved());
        return new FleetIdRewriter(pi.moved(), id -> id, (leaf, trail) -> {
                    values.add(leaf.asInt());
                    return Leaf.ofInt(leaf.tag(), blank);
                })
                .apply(save);
    }

    private Applied applied(Permutation pi, Save newA, Save newB, List<String> notes) {
        String name = pi.toString();
        return new Applied(
                name, StateTree.relabelled(newA, policy, name), StateTree.relabelled(newB, policy, name), notes);
    }

    private String both(List<NewFleet> inA, List<NewFleet> inB) {
        return ids(inA) + " in " + a.name() + ", " + ids(inB) + " in " + b.name();
    }

    private static List<Integer> ids(List<NewFleet> fleets) {
        return fleets.stream().map(NewFleet::id).sorted().toList();
    }

    private static Refused twins(Save save, NewFleet fleet) {
        return refused("G4", "two new fleets of " + save.name() + " cannot be told apart: both are " + fleet.key());
    }

    private static Refused refused(String guard, String reason) {
        return new Refused(guard, reason, false);
    }
}
