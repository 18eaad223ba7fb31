package sots.replayd.plan;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Finds a set of hooks that fails, and that passes without any one of them.
 *
 * <p>It halves its way to the shortest prefix of the hooks that fails. That prefix's last hook is needed; if the
 * needed hooks do not fail by themselves, another is sought among those before it.
 *
 * @param suspects how many of the first hooks the traces point to
 * @param width how many probes may be played at once
 * @param fails whether the turn fails with just these hooks replaced; empty if that has not been played yet
 */
record CulpritSearch(List<String> hooks, int suspects, int width, Function<Set<String>, Optional<Boolean>> fails) {
    sealed interface SearchResult {}

    record Unknown(List<Set<String>> probes) implements SearchResult {}

    record Found(Set<String> hooks) implements SearchResult {}

    /** The turn passes even with all the hooks that the search had left. */
    record NotReproduced() implements SearchResult {}

    SearchResult run() {
        Set<String> needed = new TreeSet<>();
        int candidates = hooks.size();
        while (true) {
            Optional<Boolean> enough = fails.apply(needed);
            if (enough.isEmpty()) {
                return new Unknown(List.of(needed));
            }
            if (enough.get()) {
                return withoutPassengers(needed);
            }
            if (candidates == 0) {
                return new NotReproduced();
            }
            int passing = 0;
            int failing = candidates;
            while (failing - passing > 1) {
                List<Integer> cuts = cuts(passing, failing);
                List<Set<String>> open = cuts.stream()
                        .map(cut -> prefix(cut, needed))
                        .filter(probe -> fails.apply(probe).isEmpty())
                        .toList();
                if (!open.isEmpty()) {
                    return new Unknown(open);
                }
                for (int cut : cuts) {
                    if (fails.apply(prefix(cut, needed)).orElseThrow()) {
                        failing = cut;
                        break;
                    }
                    passing = cut;
                }
            }
            candidates = failing - 1;
            needed.add(hooks.get(candidates));
        }
    }

    /** One hook may mask another's fault, and then the halving picks up a hook that is not needed. */
    private SearchResult withoutPassengers(Set<String> failing) {
        for (String hook : failing) {
            Set<String> others = new TreeSet<>(failing);
            others.remove(hook);
            Optional<Boolean> stillFails = fails.apply(others);
            if (stillFails.isEmpty()) {
                return new Unknown(List.of(others));
            }
            if (stillFails.get()) {
                return withoutPassengers(others);
            }
        }
        return new Found(failing);
    }

    /** The first suspect is tried alone, then all suspects, and only then are the hooks halved. */
    private List<Integer> cuts(int low, int high) {
        for (int cut : List.of(Math.min(1, suspects), suspects)) {
            if (low < cut && cut < high) {
                return List.of(cut);
            }
        }
        int count = Math.min(width, high - low - 1);
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> low + (high - low) * i / (count + 1))
                .toList();
    }

    private Set<String> prefix(int length, Set<String> needed) {
        Set<String> prefix = new TreeSet<>(needed);
        prefix.addAll(hooks.subList(0, length));
        return prefix;
    }
}
