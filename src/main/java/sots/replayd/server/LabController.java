package sots.replayd.server;

import java.util.List;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import sots.replayd.api.ChainSummary;
import sots.replayd.api.Status;
import sots.replayd.chain.Chain;
import sots.replayd.run.Report;
import sots.replayd.run.Scheduler;
import sots.replayd.run.Workshop;

/** The lab as a whole: its VMs, the queue and the chains. */
@RestController
@RequestMapping("/api")
class LabController {
    private final Workshop workshop;
    private final Scheduler scheduler;

    LabController(Workshop workshop, Scheduler scheduler) {
        this.workshop = workshop;
        this.scheduler = scheduler;
    }

    @GetMapping("/status")
    Status status() {
        return new Status(
                scheduler.vms(), scheduler.queue().stream().map(Report::brief).toList());
    }

    /** 204 while there is no picture. */
    @GetMapping("/vms/{id}/screen.jpg")
    ResponseEntity<byte[]> screen(@PathVariable int id) {
        return scheduler
                .screen(id)
                .map(picture ->
                        ResponseEntity.ok().contentType(MediaType.IMAGE_JPEG).body(picture.jpeg()))
                .orElseGet(() -> ResponseEntity.noContent().build());
    }

    @GetMapping("/chains")
    List<ChainSummary> chains() {
        return workshop.chains().names().stream()
                .map(name -> ChainSummary.of(name, workshop.chains().named(name)))
                .toList();
    }

    @GetMapping("/chains/{name}")
    Chain chain(@PathVariable String name) {
        return workshop.chains().existing(name).read();
    }
}
