package sots.replayd.run;

import sots.replayd.chain.Chains;
import sots.replayd.lab.LabSettings;
import sots.replayd.recipe.CalibratedRecognizer;
import sots.replayd.recipe.Recipe;
import sots.replayd.recipe.RecipeFile;
import sots.replayd.save.SaveReader;
import sots.replayd.screen.ScreenStore;
import sots.replayd.store.Home;

/** What every run of one daemon works with. */
public record RunContext(
        Home home,
        LabSettings lab,
        Recipe.Settings recipeSettings,
        SaveReader reader,
        Chains chains,
        ScreenStore screens) {
    public static RunContext of(Home home, LabSettings lab, Recipe.Settings recipe, SaveReader reader) {
        return new RunContext(
                home, lab, recipe, reader, new Chains(home.chains(), reader), new ScreenStore(home.screens()));
    }

    /** Read afresh, so that a mended recipe needs no restart. */
    public Recipe recipe() {
        return RecipeFile.read(recipeSettings);
    }

    /** Refuses a lab that is not calibrated. */
    public CalibratedRecognizer recognizer(Recipe recipe) {
        return new CalibratedRecognizer(recipe, screens);
    }
}
