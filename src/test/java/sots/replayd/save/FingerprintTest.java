package sots.replayd.save;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FingerprintTest {
    /** The code that decides which root a stream gets. */
    private static final List<String> RULES = List.of(
            "save/Wire",
            "save/Kind",
            "save/Leaf",
            "save/Boundaries",
            "save/Parser",
            "save/Tags",
            "save/Hint",
            "save/Layout",
            "checksum/Policy",
            "checksum/Normaliser",
            "checksum/Node",
            "checksum/Folding",
            "checksum/Preimage",
            "checksum/Hasher",
            "checksum/Subsystems");

    /** Code that differs from that of a fingerprint only in names, annotations and syntax keeps the fingerprint. */
    private static final Map<String, String> SAME_RULES_AS = Map.of("43cd5a17ba3b05f4", "480cb7f906bde9aa");

    @Test
    void theFingerprintFollowsTheCodeOfTheRules() throws IOException {
        StringBuilder code = new StringBuilder();
        for (String file : RULES) {
            String source = Files.readString(Path.of("src/main/java/sots/replayd", file + ".java"));
            code.append(
                    source.replaceAll("(?m)^\\s*(//|/\\*|\\*|import ).*$", "").replaceAll("\\s", ""));
        }
        String digest = SaveReader.shortDigest(code.toString());

        assertThat(SaveReader.RULES)
                .withFailMessage(
                        "The rules changed. Set SaveReader.RULES to \"%s\", so that chains are rehashed.", digest)
                .isEqualTo(SAME_RULES_AS.getOrDefault(digest, digest));
    }

    @Test
    void theFingerprintFollowsTheHintsButNotTheirComments() {
        SaveReader standard = SaveReader.standard();
        String corrected =
                standard.withCorrections("a", "save = Sim{ Map:f32 }").fingerprint();

        assertThat(corrected)
                .matches("[0-9a-f]{16}")
                .isNotEqualTo(standard.fingerprint())
                .isNotEqualTo(
                        standard.withCorrections("a", "save = Sim{ Map:i64 }").fingerprint())
                .isEqualTo(standard.withCorrections("b", "# why\r\nsave = Sim{Map:f32}")
                        .fingerprint());
    }
}
