package sots.replayd.server;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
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
import sots.replayd.api.AttemptView;
import sots.replayd.api.Pruned;
import sots.replayd.api.RunView;
import sots.replayd.scheduler.Runs;
import sots.replayd.store.Refusal;

/** Runs that exist: their reports, their evidence, and stopping or resuming them. */
@RestController
@RequestMapping("/api/runs")
class RunController {
    private static final int LARGEST_PAGE = 200;

    private final Runs runs;

    RunController(Runs runs) {
        this.runs = runs;
    }

    @GetMapping
    List<RunView> list(
            @RequestParam(required = false) @Nullable Integer before,
            @RequestParam(defaultValue = "50") int limit,
            @RequestParam(required = false) @Nullable String chain) {
        if (limit < 1 || limit > LARGEST_PAGE) {
            throw new Refusal("limit must be from 1 to " + LARGEST_PAGE);
        }
        return runs.page(before == null ? Integer.MAX_VALUE : before, limit, chain).stream()
                .map(RunView::brief)
                .toList();
    }

    @GetMapping("/{id}")
    RunView report(@PathVariable int id, @RequestParam(defaultValue = "false") boolean brief) {
        return brief ? RunView.brief(runs.report(id)) : RunView.of(runs.report(id));
    }

    @PostMapping("/{id}/cancel")
    @ResponseStatus(HttpStatus.ACCEPTED)
    RunView cancel(@PathVariable int id) {
        return RunView.of(runs.cancel(id));
    }

    @PostMapping("/{id}/resume")
    @ResponseStatus(HttpStatus.ACCEPTED)
    RunView resume(@PathVariable int id) {
        return RunView.of(runs.resume(id));
    }

    @PostMapping("/prune")
    Pruned prune(@RequestParam String olderThan) {
        if (olderThan.chars().allMatch(Character::isDigit)) {
            throw new Refusal("give the age with its unit, such as 30d or 12h");
        }
        return new Pruned(runs.prune(Instant.now().minus(Forms.duration(olderThan))));
    }

    @GetMapping("/{id}/attempts")
    List<AttemptView> attempts(@PathVariable int id, @RequestParam(defaultValue = "0") int skip) {
        return runs.attempts(id).stream()
                .skip(Math.max(0, skip))
                .map(AttemptView::of)
                .toList();
    }

    /** Only pictures get a type of their own: nothing that came from the guest may be taken for a page. */
    @GetMapping("/{id}/files/{*name}")
    ResponseEntity<Resource> file(@PathVariable int id, @PathVariable String name) {
        MediaType type = name.endsWith(".png")
                ? MediaType.IMAGE_PNG
                : name.endsWith(".jpg") ? MediaType.IMAGE_JPEG : MediaType.APPLICATION_OCTET_STREAM;
        return ResponseEntity.ok()
                .contentType(type)
                .body(new FileSystemResource(runs.folder(id).file(name.replaceFirst("^/", ""))));
    }

    @GetMapping("/{id}/evidence.zip")
    void evidence(@PathVariable int id, HttpServletResponse response) throws IOException {
        Path folder = runs.folder(id).path();
        response.setContentType("application/zip");
        response.setHeader("Content-Disposition", "attachment; filename=\"run-" + id + ".zip\"");
        try (Stream<Path> tree = Files.walk(folder);
                ZipOutputStream zip = new ZipOutputStream(response.getOutputStream())) {
            for (Path file : tree.filter(Files::isRegularFile).sorted().toList()) {
                // Pictures and saves, which are nearly all of it, are compressed already.
                boolean text = file.toString().matches(".*\\.(jsonl?|txt|log)");
                zip.setLevel(text ? Deflater.BEST_SPEED : Deflater.NO_COMPRESSION);
                zip.putNextEntry(new ZipEntry(folder.relativize(file).toString()));
                Files.copy(file, zip);
            }
        }
    }
}
