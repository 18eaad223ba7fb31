package sots.replayd;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.store.UserFiles;

/** The README and the manual, read in the unpacked archive, where most of the repository is missing. */
class InstalledDocsIT {
    private static final Pattern INSTALLED_PATH = Pattern.compile("/opt/replayd/([\\w/.-]*\\w)");

    @TempDir
    static Path folder;

    private static Path installed;
    private static List<Path> pages;

    @BeforeAll
    static void unpack() throws IOException {
        Tools.run("tar", "-xzf", "target/replayd.tar.gz", "-C", folder);
        installed = folder.resolve("replayd");
        try (Stream<Path> files = Files.walk(installed)) {
            pages = files.filter(file -> file.toString().endsWith(".md")).toList();
        }
        assertThat(pages).contains(installed.resolve("README.md"), installed.resolve("docs/commands.md"));
    }

    @Test
    void everyRelativeLinkLeadsToAFileAndEveryAnchorToAHeading() {
        List<String> broken = new ArrayList<>();
        assertThat(Page.read(installed.resolve("README.md")).links).isNotEmpty();
        for (Path page : pages) {
            Page.read(page).links.stream()
                    .filter(link -> !link.isAbsolute() && !works(page, link))
                    .forEach(link -> broken.add(installed.relativize(page) + ": " + link));
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void everyPathUnderTheInstallFolderExists() {
        assertThat(pages.stream()
                        .flatMap(page ->
                                INSTALLED_PATH.matcher(UserFiles.text(page)).results())
                        .map(match -> installed.resolve(match.group(1))))
                .isNotEmpty()
                .allSatisfy(file -> assertThat(file).exists());
    }

    private static boolean works(Path page, URI link) {
        Path target = link.getPath().isEmpty()
                ? page
                : page.resolveSibling(link.getPath()).normalize();
        return target.startsWith(installed)
                && Files.exists(target)
                && (link.getFragment() == null || Page.read(target).anchors.contains(link.getFragment()));
    }

    /** The links of a Markdown file, and the anchors that GitHub gives its headings. */
    private static final class Page extends AbstractVisitor {
        final List<URI> links = new ArrayList<>();
        final Set<String> anchors = new HashSet<>();

        static Page read(Path file) {
            Page page = new Page();
            Parser.builder().build().parse(UserFiles.text(file)).accept(page);
            return page;
        }

        @Override
        public void visit(Link link) {
            links.add(URI.create(link.getDestination()));
            visitChildren(link);
        }

        @Override
        public void visit(Image image) {
            links.add(URI.create(image.getDestination()));
        }

        @Override
        public void visit(Heading heading) {
            String name = TextContentRenderer.builder()
                    .build()
                    .render(heading)
                    .strip()
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\p{L}\\p{N} _-]", "")
                    .replace(' ', '-');
            String anchor = name;
            for (int repeat = 1; !anchors.add(anchor); repeat++) {
                anchor = name + "-" + repeat;
            }
            visitChildren(heading);
        }
    }
}
