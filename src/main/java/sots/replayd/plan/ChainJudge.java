package sots.replayd.plan;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.attempt.Purpose;
import sots.replayd.chain.Chain;
import sots.replayd.checksum.AcceptAudit;
import sots.replayd.checksum.AcceptRules;
import sots.replayd.checksum.Acceptance;
import sots.replayd.checksum.Digest;
import sots.replayd.shim.Build;
import sots.replayd.store.Sha;

/** Says whether a turn came out as the chain has it. Every comparison with a chain goes through here. */
public final class ChainJudge {
    private final Chain chain;
    private final SaveComparer comparer;
    private final AcceptRules rules;
    private final boolean ofAnEngine;

    // A plan asks again after every attempt. Workers fill these side by side.
    private final Map<PlayedSave, Acceptance> acceptances = new ConcurrentHashMap<>();
    private final Map<Integer, Divergence> divergencesByAttempt = new ConcurrentHashMap<>();

    /** A save that is to be judged, and the save that it was played from. */
    public record PlayedSave(int turn, Sha input, Sha save, Digest root) {
        static PlayedSave of(Attempt attempt) {
            return new PlayedSave(
                    attempt.job().turn(),
                    attempt.job().input(),
                    attempt.played().save(),
                    attempt.played().root());
        }
    }

    /** @param ofAnEngine whether a program on this host plays the turns, so that no lab can be to blame */
    public ChainJudge(Chain chain, SaveComparer comparer, AcceptRules rules, boolean ofAnEngine) {
        this.chain = chain;
        this.comparer = comparer;
        this.rules = rules;
        this.ofAnEngine = ofAnEngine;
    }

    public Chain chain() {
        return chain;
    }

    SaveComparer comparer() {
        return comparer;
    }

    public boolean ofAnEngine() {
        return ofAnEngine;
    }

    boolean hasRules() {
        return !rules.isEmpty();
    }

    /** For the chain's own build as a control, which gets no allowance. */
    ChainJudge withoutRules() {
        return hasRules() ? new ChainJudge(chain, comparer, AcceptRules.NONE, ofAnEngine) : this;
    }

    /** The job that plays one turn of the chain from its recorded input. */
    Job job(int turn, Purpose purpose, Build build) {
        Sha input = chain.entry(turn - 1).save();
        Sha preTurn = requireNonNullElse(chain.entry(turn).preTurnSave(), input);
        return Job.loading(turn, purpose, build, input, preTurn);
    }

    SaveComparer.Likeness likeness(PlayedSave played) {
        Chain.Entry expected = chain.entry(played.turn());
        if (expected.root().equals(played.root())) {
            return new SaveComparer.Same();
        }
        SaveComparer.Likeness likeness =
                comparer.compare(played.input(), expected.save(), played.save(), played.root());
        return !likeness.alike() && hasRules() && acceptance(played).remaining().isEmpty()
                ? new SaveComparer.AcceptedByRules()
                : likeness;
    }

    /** For an attempt that has written a save. */
    SaveComparer.Likeness likeness(Attempt attempt) {
        return likeness(PlayedSave.of(attempt));
    }

    public boolean matches(Attempt attempt) {
        return attempt.outcome() instanceof Attempt.Played && likeness(attempt).alike();
    }

    /** Whether the state matches, and no hook has logged a fault. */
    boolean passes(Attempt attempt) {
        return matches(attempt) && HookCheck.faults(attempt).isEmpty();
    }

    /** For an attempt that passes. */
    Assessment.Counted counted(Attempt attempt) {
        SaveComparer.Likeness likeness = likeness(attempt);
        return new Assessment.Counted(
                attempt, likeness.relabelling(), likeness instanceof SaveComparer.AcceptedByRules);
    }

    /** The differences from the chain that no rule accepts. */
    public SaveComparer.Changes unaccepted(PlayedSave played) {
        return hasRules() ? changes(played).only(acceptance(played).remaining()) : changes(played);
    }

    Divergence divergence(Attempt attempt) {
        return divergencesByAttempt.computeIfAbsent(
                attempt.number(),
                _ -> Divergence.of(
                        attempt,
                        chain.entry(attempt.job().turn()).save(),
                        attempt.outcome() instanceof Attempt.Played
                                ? unaccepted(PlayedSave.of(attempt))
                                : SaveComparer.Changes.NONE,
                        ofAnEngine ? null : attempt.job().build()));
    }

    /** What the rules did in these saves. Null if there are no rules. */
    @Nullable
    AcceptAudit audit(List<PlayedSave> judged) {
        return hasRules()
                ? rules.audit(judged.stream()
                        .filter(played -> !(likeness(played) instanceof SaveComparer.Same))
                        .map(this::acceptance)
                        .toList())
                : null;
    }

    /** Empty for a chain that was made from loose saves, and for an engine. */
    Optional<Build> ownBuild() {
        return Optional.ofNullable(chain.origin()).map(Chain.Origin::build);
    }

    boolean isOwn(Build build) {
        return ownBuild().filter(build::equals).isPresent();
    }

    /** In words, the settings that may change how the game plays and that are not as the chain's. */
    Optional<String> settingsUnlike(Build build) {
        return ownBuild().flatMap(own -> build.config().differenceFrom(own.config()));
    }

    private SaveComparer.Changes changes(PlayedSave played) {
        return comparer.changes(played.input(), chain.entry(played.turn()).save(), played.save());
    }

    private Acceptance acceptance(PlayedSave played) {
        return acceptances.computeIfAbsent(
                played, _ -> rules.apply(played.turn(), changes(played).differences()));
    }
}
