package sots.replayd.run;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sots.replayd.plan.Verdict;

/**
 * Which runs to list. What is null or empty lets every run pass.
 *
 * @param label a part of it. Like {@code owner}, in any case
 */
public record RunFilter(
        @Nullable String chain,
        @Nullable String label,
        @Nullable String owner,
        List<String> kinds,
        List<Verdict> verdicts,
        boolean onlyDone) {}
