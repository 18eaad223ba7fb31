package sots.replayd.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static sots.replayd.save.Trees.frame;
import static sots.replayd.save.Trees.reread;
import static sots.replayd.save.Trees.save;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sots.replayd.store.Refusal;

class ReadingRulesTest {
    @Test
    void aHintedFloatMayHaveTheBitsOfEitherMarker() {
        Save save = save(frame(
                "Sys",
                Leaf.ofFloat("Suit", 0).withInt(Wire.BEGIN),
                Leaf.ofFloat("ibon", 0).withInt(Wire.END)));

        assertThat(reread(save)).isEqualTo(save);
    }

    @Test
    void oneTagMayBeALeafAndAFrame() {
        Save save = save(frame("Sim", frame("Player", Leaf.ofInt("Team", 1), frame("Team", Leaf.ofInt("AL", 2)))));

        assertThat(reread(save)).isEqualTo(save);
    }

    @Test
    void aHintThatDoesNotFitGivesWayToTheStructure() {
        Save save = save(frame("Summary", Leaf.ofText("Turn", "three"), frame("NumSys"), Leaf.ofLong("IncMod", -7)));

        assertThat(reread(save)).isEqualTo(save);
    }

    @Test
    void aHintHoldsInAnyLetterCaseAndInAnUnknownFrame() {
        Save save = save(frame("Unheard", Leaf.ofFloat("IDEALSUIT", 0), frame("Pos", Leaf.ofFloat(".", 0))));

        assertThat(reread(save)).isEqualTo(save);
    }

    @Test
    void anUnhintedCountOfOneIsAnIntAndNotABool() {
        Save save = save(Leaf.ofInt("qqqq", 1), Leaf.ofBool("qqq", true));

        assertThat(reread(save)).isEqualTo(save);
    }

    @Test
    void anI64DoesNotPassForTheLengthOfAString() {
        Save save = save(Leaf.ofLong("qqqq", 16), Leaf.ofInt("jjjj", 7), Leaf.ofInt("jjjj", 8));

        assertThat(reread(save)).isEqualTo(save);
    }

    @Test
    void whatFitsNoKindIsRawAndIsCounted() {
        byte[] blob = new byte[20];
        Arrays.fill(blob, (byte) 0xff);
        Save save = save(Leaf.ofRaw("qqqq", blob), Leaf.ofInt("jjjj", 7));

        assertThat(reread(save)).isEqualTo(save);
        assertThat(Coverage.of(save).rawLeaves()).isEqualTo(1);
    }

    @Test
    void textWithNoCharacterInWindows1252IsKept() {
        byte[] stream = SaveWriter.inflated(save(Leaf.ofText("Name", "abcd")));
        stream[12] = (byte) 0x81;

        assertThat(SaveWriter.inflated(SaveReader.standard().read("x", stream))).isEqualTo(stream);
    }

    @Test
    void aLabsCorrectionRetypesOneLeafAndKeepsTheOtherHints() {
        SaveReader corrected = SaveReader.standard()
                .withCorrections("lab.txt", "\uFEFF# ours\r\n\r\nsave = Sim{ Player{ TRM:F32 } }\r\n");
        Save save = save(frame("Sim", frame("Player", Leaf.ofFloat("TRM", 0), Leaf.ofFloat("MaxOH", 0))));

        assertThat(corrected.read("x", SaveWriter.inflated(save))).isEqualTo(save);
        assertThat(reread(save)).isNotEqualTo(save);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "save = Sim{ TRM:float } | lab.txt:2: expected Tag:bool",
                "save = Sim{ TRM:f32     | lab.txt:2: '{' is never closed",
                "save = Sim{ TRM:f32 ]   | lab.txt:2: expected an item",
                "save = @other           | lab.txt:2: expected a line that starts with 'other = '",
                "save = Sim{ @save }     | lab.txt:2: 'save' contains itself",
                "save = A:i32 p = B:f32  | lab.txt:2: 'p' is never used",
                "TRM:f32 save = A:i32    | lab.txt:2: expected 'save = ' first"
            })
    void aBadCorrectionIsRefusedWithItsLine(String text, String message) {
        assertThatThrownBy(() -> SaveReader.standard().withCorrections("lab.txt", "\n" + text))
                .isInstanceOf(Refusal.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void aCorrectionWithABomAndCrlfIsRefusedAtItsLine() {
        assertThatThrownBy(() -> SaveReader.standard().withCorrections("lab.txt", "\uFEFFsave =\r\n\r\nA:int\r\n"))
                .hasMessage("lab.txt:3: expected Tag:bool, i32, f32, i64, str or raw, found 'A:int'");
    }

    @Test
    void correctionsThatNestOrMultiplyWithoutEndAreRefused() {
        StringBuilder doubling = new StringBuilder("save = @d0\n");
        for (int n = 0; n < 60; n++) {
            doubling.append("d%d = @d%d @d%d\n".formatted(n, n + 1, n + 1));
        }

        assertThatThrownBy(() -> SaveReader.standard().withCorrections("lab.txt", doubling + "d60 = A:i32"))
                .hasMessageMatching("lab.txt:\\d+: .* limit of 100000 items");
        assertThatThrownBy(() -> SaveReader.standard().withCorrections("lab.txt", "save = " + "A{".repeat(50_000)))
                .hasMessageMatching("lab.txt:1: .* limit of 200 levels");
    }

    @Test
    void theAuditFailsWhereTheValuesDoNotRebuildTheStream() {
        Leaf first = Leaf.ofInt("Turn", 3);
        byte[] stream = SaveWriter.inflated(save(first, Leaf.ofInt("Turn", 4)));

        assertThatThrownBy(() -> CoverageAudit.prove(new Save("a.sav", List.of(first, first)), stream))
                .hasMessageStartingWith("a.sav: coverage: FAILED at inflated offset 0x14");
        assertThatThrownBy(() -> CoverageAudit.prove(new Save("a.sav", List.of(first)), stream))
                .hasMessageStartingWith("a.sav: coverage: FAILED at inflated offset 0xc");
    }
}
