package sots.replayd.cli.client;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import sots.replayd.api.ChainSummary;
import sots.replayd.chain.ChainImports;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Refusal;
import sots.replayd.store.UserFiles;
import sots.replayd.store.ZipLimits;

/** Carries chains between the daemon and zips on this host, without holding one in memory. */
record ChainZips(Client client) {
    record ExportedZip(String chain, String file, long bytes) {}

    ExportedZip export(String chain, Path file) {
        String path = Client.chainPath(chain) + "/export.zip";
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new Refusal(file + " exists; remove it first, or choose another name");
        }
        Path folder = file.toAbsolutePath().resolveSibling("");
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new Refusal("cannot write " + file + ": " + folder + " is not a folder that you may write in");
        }
        try {
            AtomicFiles.create(file, part -> download(path, part));
            return new ExportedZip(chain, file.toString(), Files.size(file));
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "the export of " + chain + " was cut short (" + UserFiles.why(e) + "), so " + file
                            + " was not written",
                    e);
        }
    }

    private void download(String path, Path part) throws IOException {
        try (InputStream in = client.download(path);
                OutputStream out = Files.newOutputStream(part)) {
            in.transferTo(out);
        }
        // A proxy may end a broken answer as if it were whole. The index comes last, so it shows that all has come.
        try {
            new ZipFile(part.toFile()).close();
        } catch (ZipException e) {
            throw new IOException("the daemon's answer is not a whole zip", e);
        }
    }

    ChainSummary importAs(Path file, String chain) {
        String path = Client.chainPath(chain) + "/import";
        long size = sizeOf(file);
        ZipLimits.checkTotal(file.toString(), size);
        // The daemon checks this too, but its answer would come only after the whole upload.
        if (Stream.of(client.get("/api/chains", ChainSummary[].class))
                .anyMatch(known -> known.name().equals(chain))) {
            throw ChainImports.nameTaken(chain);
        }
        try {
            return client.post(path, connection -> upload(file, size, connection), ChainSummary.class);
        } catch (Client.NoDaemon e) {
            throw new UncheckedIOException(
                    "the daemon stopped answering during the import; `replayd chains` shows whether " + chain
                            + " was made",
                    new IOException(e));
        } catch (Refusal e) {
            throw new Refusal(file + ": " + e.getMessage(), e);
        }
    }

    private static long sizeOf(Path file) {
        try {
            long size = Files.size(file);
            if (!Files.isRegularFile(file)) {
                throw new Refusal(file + ": is " + (Files.isDirectory(file) ? "a folder" : "a pipe or a device")
                        + "; name a zip that `replayd chains export` has written");
            }
            Files.newInputStream(file).close();
            return size;
        } catch (IOException e) {
            throw new Refusal(file + ": " + UserFiles.why(e), e);
        }
    }

    private static void upload(Path file, long size, HttpURLConnection connection) throws IOException {
        connection.setDoOutput(true);
        connection.setRequestProperty("Content-Type", "application/zip");
        connection.setFixedLengthStreamingMode(size);
        try (OutputStream out = connection.getOutputStream()) {
            Files.copy(file, out);
        }
    }
}
