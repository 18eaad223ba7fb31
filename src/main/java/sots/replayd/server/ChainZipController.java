package sots.replayd.server;

import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.springframework.context.annotation.Lazy;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import sots.replayd.api.ChainSummary;
import sots.replayd.chain.ChainExport;
import sots.replayd.chain.ChainImports;
import sots.replayd.chain.Chains;
import sots.replayd.run.RunContext;
import sots.replayd.scheduler.Runs;
import sots.replayd.store.Refusal;
import sots.replayd.store.ZipLimits;

/** Chains as zips, streamed in both directions. It is not lazy, so that a killed import is cleared at the start. */
@RestController
@Lazy(false)
class ChainZipController {
    private static final String ZIP = "application/zip";

    private final Chains chains;
    private final ChainImports imports;

    ChainZipController(RunContext context, Runs runs) {
        chains = context.chains();
        imports = new ChainImports(
                context.home().chains(),
                context.reader(),
                (name, step) -> runs.changeChains(List.of(name), lastRun -> {
                    step.run();
                    context.names().taken(name, lastRun);
                }));
        imports.removeLeftovers();
    }

    @GetMapping("/api/chains/{name}/export.zip")
    @ApiResponse(
            responseCode = "200",
            content = @Content(mediaType = ZIP, schema = @Schema(type = "string", format = "binary")))
    void export(@PathVariable String name, HttpServletResponse response) throws IOException {
        ChainExport export = new ChainExport(chains.existing(name));
        response.setContentType(ZIP);
        response.setHeader(
                HttpHeaders.CONTENT_DISPOSITION,
                ContentDisposition.attachment().filename(name + ".zip").build().toString());
        response.flushBuffer();
        try {
            export.writeTo(new BufferedOutputStream(response.getOutputStream(), 1 << 16));
        } catch (Refusal e) {
            throw brokenOff(name, e);
        }
    }

    /**
     * An exception that nothing handles breaks the connection, which tells any client that the download failed. With the
     * refusal as its cause, {@link Problems} would add its JSON to the zip, and end the answer as if it were whole.
     */
    private static IOException brokenOff(String name, Refusal why) {
        return new IOException("the export of " + name + " was broken off: " + why.getMessage());
    }

    @PostMapping(path = "/api/chains/{name}/import", consumes = ZIP)
    @RequestBody(
            required = true,
            content = @Content(mediaType = ZIP, schema = @Schema(type = "string", format = "binary")))
    @ResponseStatus(HttpStatus.CREATED)
    ChainSummary importZip(@PathVariable String name, HttpServletRequest request) throws IOException {
        ZipLimits.checkTotal("the zip", request.getContentLengthLong());
        InputStream body = request.getInputStream();
        try {
            imports.add(name, body);
        } catch (RuntimeException e) {
            skipTheRest(body, e);
            throw e;
        }
        return ChainSummary.of(name, chains.named(name));
    }

    /** A browser or the JDK reads no answer until it has sent everything, and would report only a broken connection. */
    private static void skipTheRest(InputStream body, RuntimeException failure) {
        try {
            long _ = body.skip(ZipLimits.TOTAL_BYTES);
        } catch (IOException clientHasGone) {
            failure.addSuppressed(clientHasGone);
        }
    }
}
