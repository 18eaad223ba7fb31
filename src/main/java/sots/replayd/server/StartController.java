package sots.replayd.server;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.multipart.MultipartFile;
import sots.replayd.api.RunView;
import sots.replayd.plan.VerifyOptions;
import sots.replayd.run.BisectSpec;
import sots.replayd.run.CalibrateSpec;
import sots.replayd.run.GivenBuild;
import sots.replayd.run.Intake;
import sots.replayd.run.RecordSpec;
import sots.replayd.run.RetryRequest;
import sots.replayd.run.RunContext;
import sots.replayd.run.Submission;
import sots.replayd.run.SweepSpec;
import sots.replayd.run.Upload;
import sots.replayd.run.VerifyRequest;
import sots.replayd.scheduler.Runs;
import sots.replayd.store.Refusal;

/** The requests that queue a run. Each binds a multipart form, and answers 202 with the run. */
@RestController
@RequestMapping("/api")
@ResponseStatus(HttpStatus.ACCEPTED)
class StartController {
    private final RunContext context;
    private final Runs runs;
    private final RunViews views;

    /** The fields that every form has. */
    record CommonForm(
            @Nullable String label,
            @Nullable String owner,
            @Nullable String maxWait,
            boolean next) {}

    record SupersedeForm(boolean supersede) {}

    record BuildForm(@Nullable MultipartFile shim, @Nullable MultipartFile cfg) {
        GivenBuild given() {
            return new GivenBuild(Forms.upload(shim), Forms.upload(cfg));
        }
    }

    record CalibrateForm(@Nullable MultipartFile seed, boolean unattended) {}

    record RecordForm(
            @Nullable MultipartFile seed,
            @Nullable Integer turns,
            boolean extend,
            @Nullable String like) {}

    record RulesForm(@Nullable MultipartFile accept) {}

    record SuiteForm(List<String> chain, boolean all) {}

    record SweepForm(@Nullable MultipartFile save, List<String> set) {}

    StartController(RunContext context, Runs runs, RunViews views) {
        this.views = views;
        this.context = context;
        this.runs = runs;
    }

    @PostMapping("/calibrate")
    RunView calibrate(@FormFields CalibrateForm form, @FormFields CommonForm common) {
        return queue(CalibrateSpec.accept(
                intake(common), Forms.required("seed", Forms.upload(form.seed())), !form.unattended()));
    }

    @PostMapping("/chains/{name}/record")
    RunView record(
            @PathVariable String name,
            @FormFields RecordForm form,
            @FormFields BuildForm build,
            @FormFields CommonForm common) {
        Upload seed = Forms.upload(form.seed());
        if (form.like() != null) {
            if (seed != null || form.extend() || form.turns() != null) {
                throw new Refusal(
                        "like takes the seed and the number of turns from the old chain, so give neither, nor extend");
            }
            return queue(RecordSpec.acceptLike(intake(common), name, form.like(), build.given()));
        }
        if (form.extend() == (seed != null)) {
            throw new Refusal("give either a seed, to begin a chain, or extend, to add turns to one");
        }
        int turns = Forms.required("turns", form.turns());
        return queue(
                seed == null
                        ? RecordSpec.acceptExtension(intake(common), name, turns, build.given())
                        : RecordSpec.acceptNew(intake(common), name, seed, turns, build.given()));
    }

    @PostMapping("/chains/{name}/verify")
    RunView verify(
            @PathVariable String name,
            @FormFields BuildForm build,
            @FormFields VerifyOptions options,
            @FormFields RulesForm rules,
            @FormFields SupersedeForm earlier,
            @FormFields CommonForm common) {
        return queue(
                new VerifyRequest(List.of(name), build.given(), options, Forms.upload(rules.accept()), null)
                        .check(intake(common)),
                earlier);
    }

    @PostMapping("/verify")
    RunView suite(
            @FormFields SuiteForm form,
            @FormFields BuildForm build,
            @FormFields VerifyOptions options,
            @FormFields RulesForm rules,
            @FormFields SupersedeForm earlier,
            @FormFields CommonForm common) {
        if (form.all() != form.chain().isEmpty()) {
            throw new Refusal("give either the chains, or all");
        }
        return queue(
                new VerifyRequest(form.chain(), build.given(), options, Forms.upload(rules.accept()), null)
                        .check(intake(common)),
                earlier);
    }

    @PostMapping("/runs/{id}/bisect")
    RunView bisect(@PathVariable int id, @FormFields CommonForm common) {
        return queue(BisectSpec.accept(intake(common), runs.folder(id), runs.report(id)));
    }

    @PostMapping("/runs/{id}/retry")
    RunView retry(
            @PathVariable int id,
            @FormFields BuildForm build,
            @FormFields SupersedeForm earlier,
            @FormFields CommonForm common) {
        return queue(new RetryRequest(runs.folder(id), runs.report(id), build.given()).check(intake(common)), earlier);
    }

    @PostMapping("/sweep")
    RunView sweep(@FormFields SweepForm form, @FormFields BuildForm build, @FormFields CommonForm common) {
        return queue(SweepSpec.accept(
                intake(common), Forms.required("save", Forms.upload(form.save())), build.given(), form.set()));
    }

    private Intake intake(CommonForm common) {
        return new Intake(
                context,
                new Submission(
                        common.label(),
                        common.owner(),
                        common.maxWait() == null ? null : Forms.duration(common.maxWait()),
                        common.next()));
    }

    private RunView queue(Intake.CheckedRequest accepted) {
        return views.whole(runs.submit(accepted));
    }

    private RunView queue(Intake.CheckedRequest verify, SupersedeForm earlier) {
        return earlier.supersede() ? views.whole(runs.submitSuperseding(verify)) : queue(verify);
    }
}
