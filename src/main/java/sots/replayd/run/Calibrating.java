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
record Calibrating(Sha seed, int seedTurn, boolean attended) implements Task {
    @Override
    public int firstTurn() {
        return seedTurn + 1;
    }

    @Override
    public int turnsTotal() {
        return CalibrationPlan.TURNS;
    }

    Calibration begin(Workshop workshop) {
        return new Calibration(workshop.recipe(), workshop.screens(), workshop.lab(), attended);
    }

    @Override
    public Work start(Stage stage) {
        Calibration calibration = begin(stage.workshop());
        return new Work() {
            @Override
            public Plan plan() {
                return new CalibrationPlan(stage.build(), seed, seedTurn, stage.states());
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
