package sots.replayd.recipe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sots.replayd.store.Refusal;
import sots.replayd.store.UserFiles;

class RecipeFileTest {
    private static final Map<String, List<Integer>> POINTS = Map.of("save-row", List.of(400, 260));
    private static final String BUNDLED = UserFiles.text(Path.of("recipes/end-turn.yml"));

    @Test
    void theBundledRecipeIsTheLabsClickPath() {
        assertThat(RecipeFile.read(new Recipe.Settings(null, POINTS)).clicks())
                .extracting(step -> ((Step.At) step.click()).point().toString())
                .containsExactly(
                        "512,536",
                        "512,290",
                        "551,523",
                        "400,260",
                        "682,624",
                        "511,663",
                        "100,714",
                        "1000,714",
                        "938,699",
                        "537,377");
    }

    @Test
    void aRecipeFromNotepadIsTheSameRecipe(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("end-turn.yml"),
                "\uFEFF" + BUNDLED.replace("\n", "\r\n").replace("screen: lobby", "Screen: Lobby"));
        assertThat(RecipeFile.read(new Recipe.Settings(file, POINTS)))
                .isEqualTo(RecipeFile.read(new Recipe.Settings(null, POINTS)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            click: [511, 663]        | clik: [511, 663]                   | 16 | unknown key "clik"
            click: [511, 663]        | click: [511, 863]                  | 16 | outside the game's 1024x768 window
            click: [511, 663]        | click: [511]                       | 16 | expected [x, y]
            screen: lobby            | screen: map                        | 20 | has a click already
            screen: map, within: load | screen: stars, within: load       | 17 | no step clicks on stars
            within: load             | within: soon                       | 17 | found "soon"
            file: (Autosave).sav     | file: a.sav, click: [1, 1]         | 21 | only a step with a screen
            name: Launch }           | name: Launch ]                     | 16 | not YAML
            name: End Turn }         | name: End Turn, harmless: true }   | 20 | no click of end-turn is harmless
            version: 1               | version: 2                         | 4  | reads version 1
            """)
    void aMistakeIsRefusedWithItsLine(String right, String wrong, int line, String problem) {
        assertThatThrownBy(() -> RecipeFile.parse("mine.yml", BUNDLED.replace(right, wrong), POINTS))
                .isInstanceOf(Refusal.class)
                .hasMessageStartingWith("mine.yml:" + line + ": ")
                .hasMessageContaining(problem);
    }
}
