package sots.replayd.server;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import sots.replayd.api.CoverageView;
import sots.replayd.chain.Chain;
import sots.replayd.chain.ChainSurveys;
import sots.replayd.chain.Chains;
import sots.replayd.run.RunContext;
import sots.replayd.run.RunHooks;
import sots.replayd.scheduler.Runs;
import sots.replayd.store.Refusal;

/** What some chains exercise, and what they do not. */
@RestController
class CoverageController {
    private final Chains chains;
    private final ChainSurveys surveys;
    private final Runs runs;

    CoverageController(RunContext context, Runs runs) {
        this.chains = context.chains();
        this.surveys = new ChainSurveys(chains, context.reader());
        this.runs = runs;
    }

    @GetMapping("/api/coverage")
    CoverageView coverage(
            @RequestParam(required = false) @Nullable List<String> chain,
            @RequestParam(required = false) @Nullable Integer run) {
        if (chain == null || chain.isEmpty()) {
            throw new Refusal("name at least one chain, as in /api/coverage?chain=main");
        }
        Map<String, Chain> named = new LinkedHashMap<>();
        chain.forEach(name -> named.put(name, chains.existing(name).read()));
        // The run comes first, so that a wrong one is refused before any save is read.
        RunHooks hooks = run == null ? null : hooksOf(run);
        return CoverageView.of(named, surveys.fields(named), hooks);
    }

    private RunHooks hooksOf(int run) {
        return RunHooks.of(runs.report(run), runs.folder(run).pruned() ? List.of() : runs.attempts(run));
    }
}
