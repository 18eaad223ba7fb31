package sots.replayd.cli.client;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import sots.replayd.api.Diagnosis;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.JsonOption;
import sots.replayd.plan.Verdict;
import sots.replayd.setup.Check;

@Command(
        description = {
            "Checks each thing that a run needs, and says how to mend what is wrong.",
            "It changes nothing, and exits 3 unless all pass."
        })
public final class DoctorCommand implements Action {
    @Mixin
    private JsonOption json;

    @Override
    public int run(Console console) {
        Diagnosis diagnosis = new Client(console).get("/api/doctor", Diagnosis.class);
        json.print(console, diagnosis, () -> {
            for (Check check : diagnosis.checks()) {
                console.say((check.ok() ? "ok    " : "FAIL  ") + (check.vm() == null ? "" : "VM " + check.vm() + ": ")
                        + check.name() + ": " + check.found());
            }
            console.say(
                    diagnosis.ok()
                            ? "The lab is ready."
                            : "Mend what failed and run doctor again: some checks wait for earlier ones.");
        });
        return diagnosis.ok() ? 0 : Verdict.INCOMPLETE.exitCode();
    }
}
