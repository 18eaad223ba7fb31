package sots.replayd.server;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import sots.replayd.api.ChainSummary;
import sots.replayd.api.ChainView;
import sots.replayd.api.Holding;
import sots.replayd.api.Status;
import sots.replayd.run.RunContext;
import sots.replayd.run.Submission;
import sots.replayd.scheduler.Scheduler;
import sots.replayd.store.Refusal;
import sots.replayd.vm.Vms;

/** The lab as a whole: its VMs, the queue and the chains. */
@RestController
@RequestMapping("/api")
class LabController {
    private final RunContext context;
    private final Scheduler scheduler;
    private final Vms vms;
    private final RunViews views;

    LabController(RunContext context, Scheduler scheduler, Vms vms, RunViews views) {
        this.views = views;
        this.vms = vms;
        this.context = context;
        this.scheduler = scheduler;
    }

    @GetMapping("/status")
    Status status() {
        return new Status(vms.status(), views.brief(scheduler.queue()));
    }

    @PostMapping("/hold")
    Holding hold(
            @RequestParam String name,
            @RequestParam(name = "for", required = false) @Nullable String time,
            @RequestParam(required = false) @Nullable Integer vm) {
        Duration length = time == null ? null : Forms.durationWithUnit(time);
        if (length != null && length.isZero()) {
            throw new Refusal("a hold cannot last for " + time);
        }
        return new Holding(vms.hold(vm, Submission.checkedName(name), length), vms.status());
    }

    /** With no name, it ends nobody's hold. */
    @PostMapping("/release")
    Holding release(
            @RequestParam(required = false) @Nullable String name,
            @RequestParam(defaultValue = "false") boolean force,
            @RequestParam(required = false) @Nullable Integer vm) {
        return new Holding(vms.release(vm, name == null ? null : Submission.checkedName(name), force), vms.status());
    }

    /** 204 while there is no picture. */
    @GetMapping("/vms/{id}/screen.jpg")
    ResponseEntity<byte[]> screen(@PathVariable int id) {
        return vms.screen(id)
                .map(picture ->
                        ResponseEntity.ok().contentType(MediaType.IMAGE_JPEG).body(picture.jpeg()))
                .orElseGet(() -> ResponseEntity.noContent().build());
    }

    @GetMapping("/chains")
    List<ChainSummary> chains() {
        return context.chains().names().stream()
                .map(name -> ChainSummary.of(name, context.chains().named(name)))
                .toList();
    }

    @GetMapping("/chains/{name}")
    ChainView chain(@PathVariable String name) {
        return ChainView.of(context.chains().existing(name).read());
    }

    @PostMapping("/chains/{name}/rename")
    ChainSummary rename(@PathVariable String name, @RequestParam String to) {
        scheduler.runs().changeChains(List.of(name, to), lastRun -> {
            context.chains().existing(name);
            context.names().rename(name, to, lastRun);
        });
        return ChainSummary.of(to, context.chains().named(to));
    }

    @PostMapping("/chains/{name}/remove")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void remove(@PathVariable String name) {
        scheduler.runs().changeChains(List.of(name), lastRun -> {
            context.chains().existing(name);
            context.names().remove(name, lastRun);
        });
    }
}
