package sots.replayd.checksum;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** A permutation of ids. It holds only those that move. */
record Permutation(Map<Integer, Integer> moves) {
    boolean isIdentity() {
        return moves.isEmpty();
    }

    Set<Integer> moved() {
        return moves.keySet();
    }

    int apply(int id) {
        return moves.getOrDefault(id, id);
    }

    Permutation inverse() {
        Map<Integer, Integer> back = new HashMap<>();
        moves.forEach((from, to) -> back.put(to, from));
        return new Permutation(back);
    }

    /** Its cycles, each from its least id. */
    @Override
    public String toString() {
        StringJoiner cycles = new StringJoiner(", ", "{", "}");
        Set<Integer> shown = new HashSet<>();
        for (int first : new TreeSet<>(moved())) {
            if (!shown.contains(first)) {
                StringBuilder cycle = new StringBuilder();
                for (int id = first; shown.add(id); id = apply(id)) {
                    cycle.append(id).append("->");
                }
                boolean swap = apply(apply(first)) == first;
                cycles.add(swap ? first + "<->" + apply(first) : cycle.append(first));
            }
        }
        return cycles.toString();
    }
}
