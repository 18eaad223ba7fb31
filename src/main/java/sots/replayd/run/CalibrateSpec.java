package sots.replayd.run;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.CalibrationPlan;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.Plan;
import sots.replayd.plan.Verdict;
import sots.replayd.setup.Calibration;
import sots.replayd.setup.Lab;
import sots.replayd.store.Sha;

/** Learns the lab's screens by playing turns from {@code seed}. */
@JsonTypeName("calibrate")
public record CalibrateSpec(Sha seed, int seedTurn, boolean attended) implements RunSpec {
    public static Intake.CheckedRequest accept(Intake intake, Upload seed, boolean attended) {
        CalibrateSpec spec = new CalibrateSpec(seed.sha(), intake.keepSave(seed), attended);
        var _ = intake.context().requiredLab().newCalibration(attended);
        return intake.accept(spec);
    }

    @Override
    public int firstTurn() {
        return seedTurn + 1;
    }

    @Override
    public int turnsTotal() {
        return CalibrationPlan.TURNS;
    }

    @Override
    public RunWork start(RunSetup setup) {
        Lab lab = setup.context().requiredLab();
        Calibration calibration = lab.newCalibration(attended);
        lab.calibrating(setup.folder().id(), calibration);
        return new RunWork() {
            @Override
            public Plan plan() {
                return new CalibrationPlan(setup.build(), seed, seedTurn, setup.comparer());
            }

            @Override
            public List<String> keep(Assessment assessment) {
                return assessment.next() instanceof Conclusion end && end.verdict() == Verdict.CALIBRATED
                        ? calibration.keep()
                        : List.of();
            }

            @Override
            public void end() {
                lab.calibrationEnded(setup.folder().id());
            }
        };
    }

    @Override
    public RunResult result(RunFindings found) {
        return new RunResult.OfCalibration();
    }
}
