package sots.replayd.scheduler;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;

/**
 * Which of a run's free jobs a runner takes. Playing on pays only along consecutive turns, so each runner keeps to a
 * stretch of its own, and takes over a part of another's only if that ends the run sooner.
 *
 * @param taken the jobs that other runners have
 * @param toCome how many runners may still take a job, this one included
 * @param played the run's attempts so far
 */
record JobChoice(List<Job> free, List<Job> taken, int toCome, List<Attempt> played) {
    Optional<Job> of(int runner, @Nullable Job last) {
        Optional<Job> own = free.stream()
                .filter(job -> job.vm() != null && job.vm() == runner)
                .findFirst();
        if (own.isPresent() || free.stream().noneMatch(job -> job.start() == Job.Start.CONTINUE && job.vm() == null)) {
            return own.or(() -> free.stream().findFirst());
        }
        List<List<Job>> stretches = stretches();
        return free.stream()
                .filter(job -> last != null && (job.isAfter(last, 0) || job.isAfter(last, 1)))
                .findFirst()
                .or(() -> stretches.stream()
                        .map(stretch -> stretch.getFirst())
                        .filter(this::nobodyIsComingTo)
                        .findFirst())
                .or(() -> stretches.stream()
                        .max(Comparator.comparingInt(List::size))
                        .flatMap(this::tailOf));
    }

    private boolean nobodyIsComingTo(Job job) {
        return taken.stream().noneMatch(other -> job.isAfter(other, 1));
    }

    /** The first job of the part that is worth a launch, if any is. */
    private Optional<Job> tailOf(List<Job> stretch) {
        int share = (int) Math.round((stretch.size() + 1 - launchInTurns()) / (toCome + 1));
        return share < 1
                ? Optional.empty()
                : Optional.of(stretch.get(stretch.size() - Math.min(share, stretch.size())));
    }

    /** How many turns can be played on while a game launches and loads. Zero at first, when the others are launching too. */
    private double launchInTurns() {
        double launch = latestMillis(Attempt.Reached.LAUNCHED);
        double turn = latestMillis(Attempt.Reached.CONTINUED);
        return turn == 0 ? 0 : Math.max(0, launch / turn - 1);
    }

    private double latestMillis(Attempt.Reached reached) {
        return played.stream()
                .filter(attempt -> attempt.reached() == reached && attempt.outcome() instanceof Attempt.Played)
                .reduce((earlier, later) -> later)
                .map(Attempt::millis)
                .orElse(0L);
    }

    private List<List<Job>> stretches() {
        List<List<Job>> stretches = new ArrayList<>();
        for (int start = 0, end = 1; end <= free.size(); end++) {
            if (end == free.size() || !free.get(end).isAfter(free.get(end - 1), 1)) {
                stretches.add(free.subList(start, end));
                start = end;
            }
        }
        return stretches;
    }
}
