package sots.replayd.checksum;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.save.SmallSaves.fleet;
import static sots.replayd.save.SmallSaves.withFleets;
import static sots.replayd.save.Trees.frame;
import static sots.replayd.save.Trees.save;

import java.util.List;
import org.junit.jupiter.api.Test;
import sots.replayd.Samples;
import sots.replayd.checksum.FieldSurvey.SurveyedField;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;

class FieldSurveyTest {
    private static FieldSurvey survey(Save... saves) {
        FieldSurvey survey = new FieldSurvey();
        survey.begin(saves[0]);
        for (int i = 1; i < saves.length; i++) {
            survey.step(saves[i - 1], saves[i]);
        }
        return survey;
    }

    private static List<String> changing(FieldSurvey survey) {
        return survey.fields().stream()
                .filter(SurveyedField::changes)
                .map(SurveyedField::path)
                .toList();
    }

    private static Save sim(int a, int b) {
        return save(frame("Sim", Leaf.ofInt("A", a), frame("Part", Leaf.ofInt("B", b))));
    }

    @Test
    void aFieldChangesIfOneInstanceDoesInOneTurnThoughItChangesBack() {
        Save still = withFleets(fleet(1, 48, 7), fleet(2, 48, 8));
        Save moved = withFleets(fleet(1, 48, 7), fleet(2, 49, 8));

        assertThat(changing(survey(still, moved, still, still))).containsExactly("/Sim/fleets/*/LocID");
        assertThat(changing(survey(still, still))).isEmpty();
    }

    @Test
    void everyFieldOfAnObjectThatComesOrGoesChanges() {
        Save one = withFleets(fleet(1, 48, 0));
        Save two = withFleets(fleet(1, 48, 0), fleet(2, 48, 8));
        String[] fields = {"/Sim/FleetIDs[]", "/Sim/fleets/*/LocID", "/Sim/fleets/*/ships/*/FltID"};

        assertThat(changing(survey(one, two))).containsExactly(fields);
        assertThat(changing(survey(two, one))).containsExactly(fields);
    }

    @Test
    void objectsArePairedByIdAndNotByPlace() {
        assertThat(changing(survey(
                        withFleets(fleet(1, 48, 7), fleet(2, 49, 8)), withFleets(fleet(2, 49, 8), fleet(1, 48, 7)))))
                .containsExactly("/Sim/FleetIDs[]");
    }

    @Test
    void aTagThatComesToRepeatIsOneField() {
        Leaf a = Leaf.ofInt("A", 1);

        assertThat(survey(save(frame("Part", a)), save(frame("Part", a, a))).fields())
                .containsExactly(new SurveyedField("/Part", "/Part/A[*]", true));
    }

    @Test
    void aLeafThatBecomesAFrameChangesBoth() {
        assertThat(changing(survey(save(Leaf.ofInt("A", 1)), save(frame("A", Leaf.ofInt("B", 1))))))
                .containsExactly("/A", "/A/B");
    }

    @Test
    void twoChainsAreNotComparedWithEachOther() {
        FieldSurvey first = survey(sim(1, 1), sim(1, 1));
        FieldSurvey both = new FieldSurvey();
        both.include(first);
        both.include(survey(sim(2, 2), sim(2, 3)));

        assertThat(both.fields())
                .containsExactly(
                        new SurveyedField("/Sim/(other)", "/Sim/A", false),
                        new SurveyedField("/Sim/Part", "/Sim/Part/B", true));
        assertThat(changing(first)).isEmpty();
    }

    @Test
    void itAgreesWithTheDiffAndTheSubsystemsOfTheSamples() {
        Save before = SaveReader.standard().read("2", Samples.bytes("turn2.sav"));
        Save after = SaveReader.standard().read("3", Samples.bytes("turn3.sav"));
        StateTree tree = StateTree.of(after, Policy.STRICT);
        List<String> differing = Diff.between(StateTree.of(before, Policy.STRICT), tree).stream()
                .map(difference -> difference.path().field())
                .toList();
        FieldSurvey survey = survey(before, after);
        List<String> changing = changing(survey);

        assertThat(differing).isNotEmpty().allMatch(path -> changing.stream().anyMatch(one -> isAtOrBelow(one, path)));
        assertThat(changing).allMatch(one -> differing.stream().anyMatch(path -> isAtOrBelow(one, path)));
        assertThat(survey.fields()).extracting(SurveyedField::path).doesNotHaveDuplicates();
        assertThat(survey.fields())
                .extracting(SurveyedField::subsystem)
                .isSubsetOf(tree.subsystems().keySet());
    }

    /** The diff marks a tag as repeated only in the objects that repeat it. */
    private static boolean isAtOrBelow(String field, String path) {
        return (field.replace("[*]", "") + "/").startsWith(path.replace("[*]", "") + "/");
    }
}
