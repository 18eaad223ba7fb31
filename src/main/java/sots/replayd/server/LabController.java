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
import sots.replayd.api.ChainView;
import sots.replayd.api.Holding;
import sots.replayd.api.RunView;
import sots.replayd.api.Status;
import sots.replayd.run.RunContext;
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

    LabController(RunContext context, Scheduler scheduler, Vms vms) {
        this.vms = vms;
        this.context = context;
        this.scheduler = scheduler;
    }

    @GetMapping("/status")
    Status status() {
        return new Status(
                vms.status(), scheduler.queue().stream().map(RunView::brief).toList());
    }

    @PostMapping("/hold")
    Holding hold(@RequestParam String name, @RequestParam(required = false) @Nullable Integer vm) {
        if (!name.matches("[^\\p{Cntrl}]{1,200}")) {
            throw new Refusal("a holder's name is one line of up to 200 characters");
        }
        return new Holding(vms.hold(vm, name), vms.status());
    }

    @PostMapping("/release")
    Holding release(
            @RequestParam(defaultValue = "false") boolean force, @RequestParam(required = false) @Nullable Integer vm) {
        return new Holding(vms.release(vm, force), vms.status());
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
}
