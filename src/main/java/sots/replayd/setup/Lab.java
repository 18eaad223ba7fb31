package sots.replayd.setup;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import sots.replayd.lab.LabSettings;
import sots.replayd.recipe.CalibratedRecognizer;
import sots.replayd.recipe.Recipe;
import sots.replayd.recipe.RecipeFile;
import sots.replayd.recipe.RecordedInputs;
import sots.replayd.recipe.ScreenRecognizer;
import sots.replayd.screen.ScreenStore;
import sots.replayd.shim.ShimConfig;

/** What a daemon knows of its lab: the settings, the click path, the screens, and the calibrations under way. */
public final class Lab {
    private final LabSettings settings;
    private final Recipe.Settings recipeSettings;
    private final ScreenStore screens;
    private final Map<Integer, Calibration> calibrationsByRun = new ConcurrentHashMap<>();

    public Lab(LabSettings settings, Recipe.Settings recipeSettings, ScreenStore screens) {
        this.settings = settings;
        this.recipeSettings = recipeSettings;
        this.screens = screens;
    }

    public LabSettings settings() {
        return settings;
    }

    public ScreenStore screens() {
        return screens;
    }

    /** Read afresh, so that a mended recipe needs no restart. */
    public Recipe recipe() {
        return RecipeFile.read(recipeSettings);
    }

    /** Refuses settings under which no game could be played with that shim.cfg, or with any if it is null. */
    public void checkCanPlay(@Nullable ShimConfig cfg) {
        settings.game().requireExecutable();
        Optional.ofNullable(cfg).map(ShimConfig::tracePath).ifPresent(settings.game()::trace);
    }

    /** The clicks and answers that a turn is played with. Refuses a lab that is not calibrated. */
    public RecordedInputs inputs(Recipe recipe) {
        return new CalibratedRecognizer(recipe, screens).inputs();
    }

    /** For the next attempt of a run. A calibration learns the screens, and any other run uses what was learned. */
    public ScreenRecognizer recognizer(int run, Recipe recipe) {
        return calibrationOf(run)
                .map(Calibration::nextRecognizer)
                .orElseGet(() -> new CalibratedRecognizer(recipe, screens));
    }

    /** Refuses a recipe that cannot be calibrated in that way. */
    public Calibration newCalibration(boolean attended) {
        return new Calibration(recipe(), screens, settings, attended);
    }

    public void calibrating(int run, Calibration calibration) {
        calibrationsByRun.put(run, calibration);
    }

    public void calibrationEnded(int run) {
        calibrationsByRun.remove(run);
    }

    /** Empty unless the run is an attended calibration under way. */
    public Optional<Operator> operatorOf(int run) {
        return calibrationOf(run).filter(Calibration::attended).map(Calibration::operator);
    }

    private Optional<Calibration> calibrationOf(int run) {
        return Optional.ofNullable(calibrationsByRun.get(run));
    }
}
