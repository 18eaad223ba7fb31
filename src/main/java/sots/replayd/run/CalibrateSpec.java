package sots.replayd.run;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import java.util.Optional;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.CalibrationPlan;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.Plan;
import sots.replayd.plan.Verdict;
import sots.replayd.recipe.ScreenRecognizer;
import sots.replayd.setup.Calibration;
import sots.replayd.setup.Operator;
import sots.replayd.store.Sha;

@JsonTypeName("calibrate")
record CalibrateSpec(Sha seed, int seedTurn, boolean attended) implements RunSpec {
    @Override
    public int firstTurn() {
        return seedTurn + 1;
    }

    @Override
    public int turnsTotal() {
        return CalibrationPlan.TURNS;
    }

    Calibration begin(RunContext context) {
        return new Calibration(context.recipe(), context.screens(), context.lab(), attended);
    }

    @Override
    public RunWork start(RunSetup setup) {
        Calibration calibration = begin(setup.context());
        return new RunWork() {
            @Override
            public Plan plan() {
                return new CalibrationPlan(setup.build(), seed, seedTurn, setup.comparer());
            }

            @Override
            public Optional<Operator> operator() {
                return Optional.of(calibration.operator()).filter(unused -> attended);
            }

            @Override
            public Optional<ScreenRecognizer> recognizer() {
                return Optional.of(calibration.nextRecognizer());
            }

            @Override
            public List<String> keep(Assessment assessment) {
                return assessment.next() instanceof Conclusion end && end.verdict() == Verdict.CALIBRATED
                        ? calibration.keep()
                        : List.of();
            }
        };
    }
}
