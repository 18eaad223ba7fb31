package sots.replayd.cli.offline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sots.replayd.Cli;
import sots.replayd.Samples;
import sots.replayd.checksum.AcceptRules;
import sots.replayd.checksum.Policy;
import sots.replayd.cli.common.Console;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import tools.jackson.databind.JsonNode;

class ChecksumReportTest {
    private static final String BUDGET = "path: /**/IdealSuit, ulps: 1";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            turn3 | turn3-1ulp    | path: /**/IdealSuit, ulps: 1 | 0 | ACCEPTED: 1 leaf | 1 hit(s), largest 1 ULP
            turn3 | turn3-1ulp    | path: /**/IdealSuit, ulps: 0 | 1 | DIVERGED: 1 leaf | HIT NOTHING
            turn3 | turn3         | path: /**/IdealSuit          | 0 | IDENTICAL        | HIT NOTHING
            turn2 | turn2-resaved | path: /**/Status             | 0 | ACCEPTED: 5 leaf | Checksum went along in 1
            turn2 | turn3         | path: /**/RepCur, turns: 3   | 1 | more accepted    | /Summary/Turn: 2 -> 3
            turn2 | turn3         | path: /**/RepCur, turns: 2   | 1 | DIVERGED         | HIT NOTHING
            """)
    void theVerdictAndTheAuditFollowTheRules(String a, String b, String rule, int exit, String verdict, String line) {
        Cli result = compare(a, b, rule, false);

        assertThat(result.out()).contains(verdict, line);
        assertThat(result.exit()).isEqualTo(exit);
    }

    @Test
    void theJsonHasTheAuditAndTheStrictRoots() {
        JsonNode json = compare("turn3", "turn3-1ulp", BUDGET, true).json();

        assertThat(json.path("verdict").asString()).isEqualTo("ACCEPTED");
        assertThat(json.path("differences").size()).isZero();
        assertThat(json.at("/accepted/rules/0/hits").asInt()).isEqualTo(1);
        assertThat(json.at("/a/root").asString())
                .isNotEqualTo(json.at("/b/root").asString());
    }

    private static Cli compare(String a, String b, String rule, boolean json) {
        StringWriter out = new StringWriter();
        Console console = new Console(Map.of(), new PrintWriter(out), new PrintWriter(out), false);
        AcceptRules rules = AcceptRules.parse("a.yml", "- { " + rule + ", why: known }");
        int exit = new ChecksumReport(console, json, Policy.STRICT, "reader", true)
                .two(sample(a), sample(b), null, null, rules);
        return new Cli(exit, out.toString(), "");
    }

    private static Save sample(String name) {
        return SaveReader.standard().read(name, Samples.bytes(name + ".sav"));
    }
}
