package sots.replayd.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CulpritSearchTest {
    private static final List<String> HOOKS =
            IntStream.range(0, 64).mapToObj(i -> "h" + i).toList();

    private final Map<Set<String>, Boolean> probed = new HashMap<>();

    private CulpritSearch.SearchResult search(int width, Predicate<Set<String>> fails) {
        probed.clear();
        while (true) {
            CulpritSearch.SearchResult result =
                    new CulpritSearch(HOOKS, 0, width, hooks -> Optional.ofNullable(probed.get(hooks))).run();
            if (!(result instanceof CulpritSearch.Unknown unknown)) {
                return result;
            }
            unknown.probes().forEach(hooks -> probed.put(Set.copyOf(hooks), fails.test(hooks)));
        }
    }

    @Test
    void anyOneCulpritTakesEightProbesBeforeTheOneInCompareMode() {
        for (String culprit : HOOKS) {
            assertThat(search(1, hooks -> hooks.contains(culprit))).isEqualTo(new CulpritSearch.Found(Set.of(culprit)));
            assertThat(probed).hasSizeLessThanOrEqualTo(8).containsEntry(Set.of(culprit), true);
        }
    }

    @Test
    void hooksThatFailOnlyTogetherAreFoundAtAnyWidth() {
        Random random = new Random(7);
        for (int i = 0; i < 200; i++) {
            Set<String> culprits =
                    random.ints(1 + i % 3, 0, 64).mapToObj(HOOKS::get).collect(Collectors.toSet());
            assertThat(search(1 + i % 4, hooks -> hooks.containsAll(culprits)))
                    .isEqualTo(new CulpritSearch.Found(culprits));
        }
    }

    @Test
    void aFailureThatDoesNotComeBackBlamesNoHook() {
        assertThat(search(1, hooks -> false)).isEqualTo(new CulpritSearch.NotReproduced());
    }
}
