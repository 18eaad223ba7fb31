package sots.replayd.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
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
import sots.replayd.api.ApiLimits;
import sots.replayd.api.AttemptView;
import sots.replayd.api.JUnitXml;
import sots.replayd.api.Pruned;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.run.Evidence;
import sots.replayd.run.RunFilter;
import sots.replayd.run.RunFolder;
import sots.replayd.scheduler.RunSearch;
import sots.replayd.scheduler.Runs;
import sots.replayd.store.Refusal;

/** Runs that exist: their reports, their evidence, and stopping or resuming them. */
@RestController
@RequestMapping("/api/runs")
class RunController {

    private static final List<String> KINDS =
            List.of("calibrate", "record", "verify", "suite", "bisect", "sweep", "damaged");

    private final Runs runs;
    private final RunSearch search;
    private final RunViews views;

    RunController(Runs runs, RunSearch search, RunViews views) {
        this.search = search;
        this.views = views;
        this.runs = runs;
    }

    @GetMapping
    List<RunView> list(
            @RequestParam(required = false) @Nullable Integer before,
            @RequestParam(defaultValue = "50") int limit,
            @RequestParam(required = false) @Nullable String chain,
            @RequestParam(required = false) @Nullable String label,
            @RequestParam(required = false) @Nullable String owner,
            @RequestParam(defaultValue = "") List<String> verdict,
            @RequestParam(defaultValue = "") List<String> kind,
            @RequestParam(defaultValue = "") List<String> state) {
        if (limit < 1 || limit > ApiLimits.RUNS_ON_A_PAGE) {
            throw new Refusal("limit must be from 1 to " + ApiLimits.RUNS_ON_A_PAGE);
        }
        RunFilter filter = new RunFilter(
                chain,
                label,
                owner,
                Forms.choices("kind", kind, KINDS),
                Forms.choices("verdict", verdict, List.of(Verdict.values())),
                !Forms.choices("state", state, List.of(RunView.State.DONE)).isEmpty());
        return views.brief(search.page(before == null ? Integer.MAX_VALUE : before, limit, filter));
    }

    @GetMapping("/{id}")
    RunView report(@PathVariable int id, @RequestParam(defaultValue = "false") boolean brief) {
        return brief ? views.brief(List.of(runs.report(id))).getFirst() : views.whole(runs.report(id));
    }

    @GetMapping("/{id}/junit.xml")
    ResponseEntity<byte[]> junit(@PathVariable int id) {
        return download("run-" + id + ".xml", MediaType.APPLICATION_XML, JUnitXml.of(views.whole(runs.report(id))));
    }

    @GetMapping("/{id}/rules.yml")
    ResponseEntity<byte[]> rules(@PathVariable int id) {
        return download(
                "accept-" + id + ".yml",
                MediaType.APPLICATION_YAML,
                views.whole(runs.report(id)).rulesToAccept());
    }

    private static ResponseEntity<byte[]> download(String name, MediaType type, String text) {
        return ResponseEntity.ok()
                .contentType(type)
                .header("Content-Disposition", "attachment; filename=\"" + name + "\"")
                .body(text.getBytes(UTF_8));
    }

    @PostMapping("/{id}/cancel")
    @ResponseStatus(HttpStatus.ACCEPTED)
    RunView cancel(@PathVariable int id) {
        return views.whole(runs.cancel(id));
    }

    @PostMapping("/{id}/resume")
    @ResponseStatus(HttpStatus.ACCEPTED)
    RunView resume(@PathVariable int id) {
        return views.whole(runs.resume(id));
    }

    @PostMapping("/prune")
    Pruned prune(@RequestParam String olderThan) {

        return new Pruned(runs.prune(Instant.now().minus(Forms.durationWithUnit(olderThan))));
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
    void evidence(
            @PathVariable int id, @RequestParam(defaultValue = "false") boolean brief, HttpServletResponse response)
            throws IOException {
        RunFolder folder = runs.folder(id);
        List<String> names = brief ? Evidence.brief(folder, runs.report(id)) : Evidence.all(folder);
        response.setContentType("application/zip");
        response.setHeader("Content-Disposition", "attachment; filename=\"run-" + id + ".zip\"");
        try (ZipOutputStream zip = new ZipOutputStream(response.getOutputStream())) {
            for (String name : names) {
                // Pictures and saves, which are nearly all of it, are compressed already.
                boolean text = name.matches(".*\\.(jsonl?|txt|log)");
                zip.setLevel(text ? Deflater.BEST_SPEED : Deflater.NO_COMPRESSION);
                zip.putNextEntry(new ZipEntry(name));
                Files.copy(folder.path().resolve(name), zip);
            }
        }
    }
}
