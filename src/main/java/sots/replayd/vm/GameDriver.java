package sots.replayd.vm;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Saves;
import sots.replayd.checksum.Edits;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.click.ClickHelper;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.lease.Lease;
import sots.replayd.recipe.GameWindow;
import sots.replayd.recipe.Pacing;
import sots.replayd.recipe.Recipe;
import sots.replayd.recipe.RecipePlayer;
import sots.replayd.recipe.ScreenRecognizer;
import sots.replayd.recipe.Step;
import sots.replayd.save.Save;
import sots.replayd.save.SaveWriter;
import sots.replayd.screen.Picture;
import sots.replayd.shim.Build;
import sots.replayd.store.Sha;

/** The game on one leased VM, with a method for each step of a turn. */
final class GameDriver {
    private final Vm vm;
    private final Lease lease;
    private final ClickHelper helper;
    private final SavesFolder folder;
    private final Recipe recipe;
    private final Saves saves;
    private final Pacing pacing;
    private @Nullable Launch launch;

    private record Launch(Build build, ShimFiles shim, GameWindow window) {}

    GameDriver(Vm vm, Lease lease, Recipe recipe, Saves saves) {
        this.vm = vm;
        this.lease = lease;
        this.recipe = recipe;
        this.saves = saves;
        helper = ClickHelper.of(vm, lease);
        folder = new SavesFolder(vm, lease);
        pacing = new Pacing(vm.settings().deadlines());
    }

    boolean runs(Build build) {
        return launch != null && launch.build().equals(build);
    }

    /** The shim's files of the process that was launched last, if it got that far. */
    Optional<ShimFiles> shim() {
        return Optional.ofNullable(launch).map(Launch::shim);
    }

    /** What one attempt is played with. */
    record Surroundings(
            ScreenRecognizer recognizer, AttemptEvidence evidence, Function<String, List<Picture>> stuckBefore) {}

    void launch(Build build, Surroundings play) {
        play.evidence().step("Install the build", null);
        forget();
        stop();
        ShimFiles shim = new ShimFiles(vm, build);
        shim.deploy(lease, saves.files().get(build.dll()));
        GameWindow window = new GameWindow(vm, lease, helper, recipe.park());
        launch = new Launch(build, shim, window);
        window.prepareDesktop();
        lease.launchGame();
        player(play).play(Recipe.Phase.LAUNCH);
    }

    void load(Sha input, Surroundings play) {
        play.evidence().step("Push the save", null);
        byte[] save = saves.files().get(input);
        Optional<Step> until = play.recognizer().listsAnotherTurnUntil();
        folder.holdOnly(until.isPresent() ? ofAnotherTurn(saves.read(input)) : save);
        player(play).play(Recipe.Phase.LOAD, step -> {
            if (until.filter(step::equals).isPresent()) {
                folder.holdOnly(save);
            }
        });
    }

    /** A copy whose summary claims another turn. It is only for the list of saves, and must not be loaded. */
    private static byte[] ofAnotherTurn(Save save) {
        int turn = save.turn() < 100 ? 888 : 4444;
        return SaveWriter.gzip(Edits.leaf(save, "/Summary/Turn", leaf -> leaf.withInt(turn)));
    }

    SavesFolder.Autosaves endTurn(int turn, Surroundings play) {
        folder.expectAutosavesOf(turn);
        player(play).play(Recipe.Phase.END_TURN);
        play.evidence().step("Pull the autosaves", null);
        return folder.pull(turn, saves.reader());
    }

    void leaveMap(Surroundings play) {
        player(play).play(Recipe.Phase.QUIT);
    }

    void quit(SavesFolder.Autosaves written, Surroundings play) {
        leaveMap(play);
        folder.checkStillOf(written, saves.reader());
    }

    /** The turn is over only when the game shows it: until then a hook may still be called, or crash. */
    void stayOnMap(SavesFolder.Autosaves written, Surroundings play) {
        player(play).awaitStartOf(Recipe.Phase.QUIT);
        folder.checkStillOf(written, saves.reader());
    }

    /** Ends the process, and sees to it that no click is still on its way to the next one. */
    void stop() {
        if (!lease.stopGame()) {
            throw new LabFault(
                    LabFault.Severity.PASSING, "someone has started the game on VM " + vm.id() + " during our lease");
        }
        helper.drain();
    }

    /** Makes the next attempt launch a new process, whatever has become of this one. */
    void forget() {
        launch = null;
    }

    private RecipePlayer player(Surroundings play) {
        return new RecipePlayer(new RecipePlayer.Context(
                vm,
                lease,
                recipe,
                requireNonNull(launch).window(),
                pacing,
                play.recognizer(),
                play.evidence(),
                play.stuckBefore(),
                folder::hasPreTurnSave));
    }
}
