package sots.replayd.checksum;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.checksum.AcceptAudit.RuleHits;
import sots.replayd.store.Refusal;
import sots.replayd.store.UserFiles;

class AcceptFileTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "\n- { path: '/Sim/*/Pos', ulps: 1, turns: 37, why: it rounds }",
                "\uFEFF# known\r\n- { PATH: \"/Sim/*/Pos\", Ulps: '1', Turns: 37..37, Why: it rounds }\r\n\r\n",
                "---\n- {path: /Sim/*/Pos,\u00a0ulps: 1, turns: 37, why: it rounds}  # a note",
                "\n- path: /Sim/*/Pos\n\n  ulps: 1\n  turns: 37 .. 37\n  why: |\n    it\n    rounds\n"
            })
    void theWayAFileIsSavedDoesNotMatter(String text) {
        assertThat(read(text)).containsExactly(new RuleHits(2, "/Sim/*/Pos", 1L, "37", "it rounds", 0, null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\r\n\r\n", "# all fixed\n", "[]", "---\n"})
    void anEmptyFileHasNoRules(String text) {
        assertThat(AcceptRules.parse("a.yml", text).isEmpty()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            - { path: /a }                           | why is required
            - { path: /a, why: ' ' }                 | why is required
            - { path: /a, why: null }                | why is required
            - { why: x }                             | path is missing
            - { path: Maint, why: x }                | must start with /
            - { path: /a, why: x, ulp: 1 }           | unknown key "ulp"
            - { path: /a, why: this, that }          | a value with a comma needs quotes
            - { path: /a, Path: /b, why: x }         | path is given twice
            - { path: /a, why: x, ulps: -1 }         | ulps must be a whole number
            - { path: /a, why: x, ulps: }            | ulps must be a whole number
            - { path: /a, why: x, turns: 37-40 }     | like 37 or 37..40
            - { path: /a, why: x, turns: 40..37 }    | ends before it starts
            - { path: /a, why: x, turns: [1, 2] }    | expected a single value
            - { path: /a/Player[32]/b, why: x }      | in single quotes
            - { path: **/Pos, why: x }               | in single quotes
            - { path: '/a/Res*', why: x }            | from "Res*" on
            - { path: '/a//b', why: x }              | from "/b" on
            - { path: '/a/P["re"]', why: x }         | cannot read the path
            - { path: '/a/P[* "re"]', why: x }       | cannot read the path
            - { path: '/a/P[3', why: x }             | cannot read the path
            - /a                                     | expected a rule
            path: /a                                 | expected a list of rules
            - { path: /a, why: a\bb }                | control character
            """)
    void aMistakeIsRefusedWithItsLine(String line, String cause) {
        assertRefused("# known\r\n\r\n" + line, "a.yml:3: ", cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            the whole save    | / /** ** /**/** /**/
            /Summary/Turn     | /* /*/** /*/* /**/* /**/Turn /*/Turn /Summary /Summary/* /Summary/** /Summary[0]/Turn[*]
            all of /Sim       | /Sim /Sim/ /Sim/* /Sim/** /Sim/*/** /Sim/**/* /Sim[*]/** /**/Sim/** /*/*/*/** /Sim/*/*/*
            /Summary/Checksum | /Summary/Checksum /**/Checksum
            """)
    void aRuleThatCoversTooMuchIsRefusedHoweverItIsSpelled(String covered, String paths) {
        for (String path : paths.split(" ", -1)) {
            assertRefused("- { path: '" + path + "', why: x }", "a.yml:1: ", "covers " + covered);
            assertRefused("- { path: '" + path + "', ulps: 1, why: x }", "a.yml:1: ", "covers " + covered);
            assertThat(AcceptRules.ruleFor(3, path, null)).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/Sim/**/Pos/*", "**/Pos/*", "/Sim/fleets/**", "/Summary/NumSys", "/Sim/FleetIDs[]"})
    void aRuleThatNamesSomethingIsAllowed(String path) {
        assertThat(read("- { path: '" + path + "', ulps: 1, why: x }"))
                .extracting(RuleHits::path)
                .containsExactly(path);
    }

    @Test
    void sizesAreBounded() {
        assertRefused("#\n".repeat(600_000), "a.yml:1: ", "1 MB");
        assertRefused("- {path: /a, why: x}\n".repeat(10_001), "a.yml:10001: ", "10000 rules");
        assertRefused("- {why: x, path: /" + "a".repeat(10_000) + "}", "a.yml:1: ", "10000 characters");
        assertRefused("- {why: x, path: " + "/a".repeat(501) + "}", "a.yml:1: ", "500 segments");
        assertRefused("[".repeat(5_000), "a.yml:1: ", "Depth");
        assertThat(read("- {why: x, path: '/P[1 \"" + "a\\\\".repeat(3_000) + "\"]'}"))
                .hasSize(1);
    }

    private static List<RuleHits> read(String text) {
        return AcceptRules.parse("a.yml", UserFiles.text("a.yml", text.getBytes(UTF_8)))
                .audit(List.of())
                .rules();
    }

    private static void assertRefused(String text, String place, String cause) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(Refusal.class)
                .hasMessageStartingWith(place)
                .hasMessageContaining(cause);
    }
}
