package sots.replayd.server;

import java.util.List;
import java.util.Map;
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
import sots.replayd.api.Diagnosis;
import sots.replayd.run.Scheduler;
import sots.replayd.run.Workshop;
import sots.replayd.screen.Point;
import sots.replayd.screen.Region;
import sots.replayd.setup.Check;
import sots.replayd.setup.Doctor;
import sots.replayd.setup.Operator;
import sots.replayd.setup.Teaching;
import sots.replayd.store.NotFound;
import sots.replayd.store.Refusal;

/** Getting a lab ready: the doctor, the operator's part in calibration, and teaching screens. */
@RestController
@RequestMapping("/api")
class SetupController {
    private final Workshop workshop;
    private final Scheduler scheduler;

    SetupController(Workshop workshop, Scheduler scheduler) {
        this.workshop = workshop;
        this.scheduler = scheduler;
    }

    @GetMapping("/doctor")
    Diagnosis doctor() {
        List<Check> checks = Doctor.examine(workshop.home(), workshop.lab(), workshop::recipe, workshop.screens());
        return new Diagnosis(checks.stream().allMatch(Check::ok), checks);
    }

    /** 204 while calibration has nothing to ask. */
    @GetMapping("/runs/{id}/question")
    ResponseEntity<Operator.Question> question(@PathVariable int id) {
        return scheduler
                .runs()
                .operator(id)
                .flatMap(Operator::question)
                .map(ResponseEntity::ok)
                .orElseGet(() -> ResponseEntity.noContent().build());
    }

    @PostMapping("/runs/{id}/confirm")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void confirm(@PathVariable int id, @RequestParam int number, @RequestParam int x, @RequestParam int y) {
        scheduler
                .runs()
                .operator(id)
                .orElseThrow(() -> new Refusal("run " + id + " is not a calibration under way"))
                .confirm(number, new Point(x, y));
    }

    @PostMapping("/runs/{id}/attempts/{number}/teach")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void teach(
            @PathVariable int id,
            @PathVariable int number,
            @RequestParam String name,
            @RequestParam int x,
            @RequestParam int y,
            @RequestParam int width,
            @RequestParam int height,
            @RequestParam(required = false) @Nullable Integer clickX,
            @RequestParam(required = false) @Nullable Integer clickY) {
        Point answer = clickX == null && clickY == null
                ? null
                : new Point(Forms.required("clickX", clickX), Forms.required("clickY", clickY));
        Teaching.teach(
                workshop.screens(),
                workshop.recipe(),
                name,
                scheduler.runs().folder(id).frame(number),
                new Region(x, y, width, height),
                answer);
    }

    /** The dialogs that have been taught, each with the click that answers it. */
    @GetMapping("/dialogs")
    Map<String, Point> dialogs() {
        return workshop.screens().read().answers();
    }

    @PostMapping("/dialogs/{name}/forget")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void forget(@PathVariable String name) {
        workshop.screens().forgetDialog(name);
    }

    @GetMapping(path = "/screens/{name}.png")
    ResponseEntity<byte[]> reference(@PathVariable String name) {
        return ResponseEntity.ok()
                .contentType(MediaType.IMAGE_PNG)
                .body(workshop.screens()
                        .png(name)
                        .orElseThrow(() -> new NotFound("the screen " + name + " has no reference")));
    }
}
