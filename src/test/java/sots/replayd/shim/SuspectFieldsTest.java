package sots.replayd.shim;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.shim.HandTraces.call;
import static sots.replayd.shim.HandTraces.lines;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How the values of one call are compared and shown. */
class SuspectFieldsTest {
    private HandTraces traces;

    @BeforeEach
    void inAFolder(@TempDir Path folder) {
        traces = new HandTraces(folder);
    }

    private List<Suspect> find(String original, String ours) {
        return SuspectFinder.find(
                traces.build(call("A", ours)), traces.control(call("A", original)), null, hook -> true);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'args':[{'t':'ptr','v':'0xPROC0','name':'p'},{'t':'i32','v':4,'name':'n'}],'side':{'Maint':{'before':{'t':'i32','v':0},'after':{'t':'i32','v':PROC}}}",
                "'side':{'Maint':{'after':{'v':PROC,'t':'i32'},'before':{'v':0,'t':'i32'}}},'args':[{'v':PROC,'t':'ptr'},{'name':'n','v':4,'t':'i32'}]",
                "'args': { 'p': '0x00PROCa4f00', 'n': 4 }, 'side': { 'Maint': { 'before': 0, 'after': PROC } }",
                "'args':{'n':4},'side':[{'name':'Maint','before':0,'after':PROC}]"
            })
    void anyLikelyEncodingReadsTheSame(String record) {
        List<Suspect> suspects = find(record.replace("PROC", "0"), record.replace("PROC", "1"));
        assertThat(lines(suspects)).containsExactly("A side.Maint: 0 -> 1");
        assertThat(suspects.getFirst().call().args()).containsExactly("n: 4");
    }

    @Test
    void aPathHasNoWrapperKeys() {
        String record = "'ret':{'t':'bool','v':%s},'side':{'fleet':{'after':{'t':'struct','v':{"
                + "'v':{'t':'str','v':'%s'},'Pos':{'t':'list','v':[{'t':'f32','v':1},{'t':'f32','v':%s}]}}}}}";
        assertThat(lines(find(
                        record.formatted(true, "0x111111", "2.5"), record.formatted(false, "0x222222", "2.5000002"))))
                .containsExactly(
                        "A ret: true -> false",
                        "A side.fleet.v: \"0x111111\" -> \"0x222222\"",
                        "A side.fleet.Pos[1]: 2.5 -> 2.5000002");
    }

    @Test
    void theOrderOfKeysIsNoDifference() {
        assertThat(lines(find(
                        "'args':{'a':1,'b':2},'ret':{'x':1,'y':2,'z':3}",
                        "'ret':{'z':4,'y':2,'x':1},'args':{'b':2,'a':1}")))
                .containsExactly("A ret.z: 3 -> 4");
    }

    @Test
    void otherInputsExcuseOtherResults() {
        assertThat(find("'args':[1,2],'ret':1", "'args':[2,1],'ret':2")).isEmpty();
        assertThat(find("'side':{'r':{'before':1,'after':1}}", "'side':{'r':{'before':2,'after':2}}"))
                .isEmpty();
    }

    @Test
    void whatOnlyOneBuildDeclaresIsNoEvidence() {
        String original = "'args':{'n':1},'ret':null,'side':{'r':{'before':{'a':0},'after':{'a':1}},'old':{'after':1}}";
        String ours =
                "'args':{'m':5,'n':1},'ret':3,'side':{'new':{'before':1,'after':2},'r':{'before':{'a':0,'b':0},'after':{'a':%d,'b':7}}}";
        assertThat(find(original, ours.formatted(1))).isEmpty();
        assertThat(lines(find(original, ours.formatted(2)))).containsExactly("A side.r.a: 1 -> 2");
    }

    @Test
    void aListOfAnotherLengthDiffers() {
        assertThat(lines(find("'ret':[1]", "'ret':[1,2]"))).containsExactly("A ret.length: 1 -> 2");
    }

    @Test
    void aFieldThatOneCallLacksHasNoValue() {
        TracePart build = traces.build(call("A", 1, 1), call("A", 2, null));
        TracePart control = traces.control(call("A", 1, 1), call("A", 2, 2));
        assertThat(SuspectFinder.find(build, control, null, hook -> true)
                        .getFirst()
                        .fields())
                .containsExactly(new Suspect.FieldChange("ret", "2", null, "ret: 2 -> (none)"));
    }

    @Test
    void aLongValueIsCutAroundItsDifference() {
        String record = "'ret':{'t':'bytes','n':200,'hex':'" + "0".repeat(200) + "%s" + "0".repeat(200) + "'}";
        String cut = "..." + "0".repeat(12) + "%s" + "0".repeat(35) + "...";
        assertThat(lines(find(record.formatted("a"), record.formatted("b"))))
                .containsExactly("A ret.hex: " + cut.formatted("a") + " -> " + cut.formatted("b"));
    }

    @Test
    void onlyTheFirstFieldsAndArgumentsAreShown() {
        String record = "'args':" + Collections.nCopies(50, 1) + ",'ret':";
        Suspect suspect = find(record + Collections.nCopies(50, 1), record + Collections.nCopies(50, 2))
                .getFirst();
        assertThat(suspect.call().args()).hasSize(8).startsWith("args[0]: 1");
        assertThat(suspect.fields()).hasSize(10);
    }

    @Test
    void fieldsBeyondTheLimitAreStillCompared() {
        String record = "'ret':[" + "0,".repeat(110_000);
        assertThat(lines(find(record + "1]", record + "2]")))
                .singleElement()
                .asString()
                .contains("0, 1 -> ")
                .endsWith("0, 2");
    }
}
