package sots.replayd.server;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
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
import sots.replayd.scheduler.Runs;
import sots.replayd.screen.LastMatches;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.screen.Reference;
import sots.replayd.screen.Region;
import sots.replayd.screen.ScreenStore;
import sots.replayd.setup.Lab;
import sots.replayd.setup.Teaching;
import sots.replayd.store.NotFound;
import sots.replayd.vm.Vms;

/** The lab's references: teaching, listing and forgetting them. */
@RestController
@RequestMapping("/api")
class ScreenController {
    private final Lab lab;
    private final Runs runs;
    private final Vms vms;
    private final ScreenStore store;

    record Lesson(
            @Nullable String name,
            @Nullable Integer x,
            @Nullable Integer y,
            @Nullable Integer width,
            @Nullable Integer height,
            @Nullable Integer clickX,
            @Nullable Integer clickY) {}

    /**
     * @param answer null for a screen that has its click in the recipe
     * @param threshold the least score that matches
     */
    record ListedReference(
            String id,
            String screen,
            List<Region> regions,
            @Nullable Point answer,
            double threshold,
            LastMatches.@Nullable Seen lastMatch) {}

    ScreenController(Lab lab, Runs runs, Vms vms) {
        this.lab = lab;
        this.runs = runs;
        this.vms = vms;
        store = lab.screens();
    }

    @PostMapping("/runs/{id}/attempts/{number}/teach")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void teachFromFailure(@PathVariable int id, @PathVariable int number, Lesson lesson) {
        teach(lesson, runs.folder(id).frame(number));
    }

    /** From the live screen. The run answers the dialog at its next look. */
    @PostMapping("/runs/{id}/teach")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void teachLive(@PathVariable int id, @RequestParam(required = false) @Nullable Integer vm, Lesson lesson) {
        teach(lesson, vms.screenOfRun(id, vm));
    }

    private void teach(Lesson lesson, Picture frame) {
        Region region = new Region(
                Forms.required("x", lesson.x()),
                Forms.required("y", lesson.y()),
                Forms.required("width", lesson.width()),
                Forms.required("height", lesson.height()));
        Point answer = lesson.clickX() == null && lesson.clickY() == null
                ? null
                : new Point(Forms.required("clickX", lesson.clickX()), Forms.required("clickY", lesson.clickY()));
        new Teaching(store, lab.recipe()).teach(Forms.required("name", lesson.name()), frame, region, answer);
    }

    /** The dialogs that have been taught, each with the click that answers it. */
    @GetMapping("/dialogs")
    Map<String, Point> dialogs() {
        return store.read().answers();
    }

    @PostMapping("/dialogs/{name}/forget")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void forgetDialog(@PathVariable String name) {
        store.forget(
                "taught dialog named " + name,
                reference -> reference.screen().equals(name) && reference.answer() != null);
    }

    @GetMapping("/references")
    List<ListedReference> references() {
        Map<String, LastMatches.Seen> matches = store.lastMatches().all();
        return store.read().references().stream()
                .map(reference -> new ListedReference(
                        reference.id(),
                        reference.screen(),
                        reference.regions(),
                        reference.answer(),
                        reference.tolerance().score(),
                        matches.get(reference.id())))
                .toList();
    }

    @PostMapping("/references/{id}/forget")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void forgetReference(@PathVariable String id) {
        store.forget("reference " + id, reference -> reference.id().equals(id));
    }

    @GetMapping("/references/{id}.png")
    ResponseEntity<byte[]> pictureOfReference(@PathVariable String id) {
        return png("there is no reference " + id, reference -> reference.id().equals(id));
    }

    @GetMapping("/screens/{name}.png")
    ResponseEntity<byte[]> pictureOfScreen(@PathVariable String name) {
        return png(
                "the screen " + name + " has no reference",
                reference -> reference.screen().equals(name));
    }

    private ResponseEntity<byte[]> png(String otherwise, Predicate<Reference> which) {
        Reference first =
                store.read().references().stream().filter(which).findFirst().orElseThrow(() -> new NotFound(otherwise));
        return ResponseEntity.ok().contentType(MediaType.IMAGE_PNG).body(store.png(first));
    }
}
