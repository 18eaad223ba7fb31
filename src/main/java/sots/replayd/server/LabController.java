package sots.replayd.server;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import sots.replayd.api.ChainSummary;
import sots.replayd.api.Holding;
import sots.replayd.api.Status;
import sots.replayd.chain.Chain;
import sots.replayd.run.Report;
import sots.replayd.run.RunContext;
import sots.replayd.run.Scheduler;
import sots.replayd.store.Refusal;

/** The lab as a whole: its VMs, the queue and the chains. */
@RestController
@RequestMapping("/api")
class LabController {
    private final RunContext context;
    private final Scheduler scheduler;

    LabController(RunContext context, Scheduler scheduler) {
        this.context = context;
        this.scheduler = scheduler;
    }

    @GetMapping("/status")
    Status status() {
        return new Status(
                scheduler.crew().status(),
                scheduler.queue().stream().map(Report::brief).toList());
    }

    @PostMapping("/hold")
    Holding hold(@RequestParam String name, @RequestParam(required = false) @Nullable Integer vm) {
        if (!name.matches("[^\\p{Cntrl}]{1,200}")) {
            throw new Refusal("a holder's name is one line of up to 200 characters");
        }
        return new Holding(scheduler.crew().hold(vm, name), scheduler.crew().status());
    }

    @PostMapping("/release")
    Holding release(
            @RequestParam(defaultValue = "false") boolean force, @RequestParam(required = false) @Nullable Integer vm) {
        return new Holding(scheduler.crew().release(vm, force), scheduler.crew().status());
    }

    /** 204 while there is no picture. */
    @GetMapping("/vms/{id}/screen.jpg")
    ResponseEntity<byte[]> screen(@PathVariable int id) {
        return scheduler
                .crew()
                .screen(id)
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
    Chain chain(@PathVariable String name) {
        return context.chains().existing(name).read();
    }
}
