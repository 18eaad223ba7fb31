package sots.replayd.server;

import io.swagger.v3.oas.annotations.parameters.RequestBody;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import sots.replayd.run.Intake;
import sots.replayd.run.Report;
import sots.replayd.run.Upload;
import sots.replayd.store.Refusal;

/** The requests that queue a run. Each answers 202 with the run. */
@RestController
@RequestMapping("/api")
@ResponseStatus(HttpStatus.ACCEPTED)
class StartController {
    private final Intake intake;

    StartController(Intake intake) {
        this.intake = intake;
    }

    @PostMapping("/calibrate")
    Report calibrate(@RequestBody @ModelAttribute Forms.Calibrate form, HttpServletRequest request) {
        Intake.Common common = Forms.common(form, request);
        return intake.calibrate(
                Forms.required("seed", Forms.upload(form.seed())), !Forms.on(form.unattended()), common);
    }

    @PostMapping("/chains/{name}/record")
    Report record(
            @PathVariable String name, @RequestBody @ModelAttribute Forms.Recording form, HttpServletRequest request) {
        Intake.Common common = Forms.common(form, request);
        Upload seed = Forms.upload(form.seed());
        if (Forms.on(form.extend()) == (seed != null)) {
            throw new Refusal("give either a seed, to begin a chain, or extend, to add turns to one");
        }
        int turns = Forms.required("turns", form.turns());
        Intake.GivenBuild shim = Forms.shim(form.shim(), form.cfg());
        return seed == null ? intake.extend(name, turns, shim, common) : intake.record(name, seed, turns, shim, common);
    }

    @PostMapping("/chains/{name}/verify")
    Report verify(
            @PathVariable String name, @RequestBody @ModelAttribute Forms.Verify form, HttpServletRequest request) {
        Intake.Common common = Forms.common(form, request);
        Intake.Checks checks = new Intake.Checks(
                form.turns(),
                Forms.on(form.strict()),
                Forms.on(form.continuous()),
                Forms.on(form.noNewCode()),
                Forms.all(request, "requireHook"),
                Forms.all(request, "allowIdle"));
        return intake.verify(name, Forms.shim(form.shim(), form.cfg()), checks, common);
    }

    @PostMapping("/runs/{id}/bisect")
    Report bisect(@PathVariable int id, @RequestBody @ModelAttribute Forms.Bisect form, HttpServletRequest request) {
        return intake.bisect(id, Forms.common(form, request));
    }

    @PostMapping("/sweep")
    Report sweep(@RequestBody @ModelAttribute Forms.Sweep form, HttpServletRequest request) {
        Intake.Common common = Forms.common(form, request);
        return intake.sweep(
                Forms.required("save", Forms.upload(form.save())),
                Forms.shim(form.shim(), form.cfg()),
                Forms.all(request, "set"),
                common);
    }
}
