package sots.replayd.turn;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.lab.ClickHelper;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.Lease;
import sots.replayd.lab.Vm;
import sots.replayd.recipe.Eyes;
import sots.replayd.recipe.Player;
import sots.replayd.recipe.Recipe;
import sots.replayd.shim.Build;
import sots.replayd.store.Sha;

/** The game on one leased VM, as the lab's own five steps see it. */
final class Game {
    private final Vm vm;
    private final Lease lease;
    private final ClickHelper helper;
    private final SavesFolder folder;
    private final Recipe recipe;
    private final Saves saves;
    private @Nullable Launch launch;

    private record Launch(Build build, ShimFiles shim, Player.Pointer pointer) {}

    Game(Vm vm, Lease lease, Recipe recipe, Saves saves) {
        this.vm = vm;
        this.lease = lease;
        this.recipe = recipe;
        this.saves = saves;
        helper = ClickHelper.of(vm, lease);
        folder = new SavesFolder(vm, lease);
    }

    boolean runs(Build build) {
        return launch != null && launch.build().equals(build);
    }

    /** The shim's files of the process that was launched last, if it got that far. */
    Optional<ShimFiles> shim() {
        return Optional.ofNullable(launch).map(Launch::shim);
    }

    void launch(Build build, Eyes eyes, Evidence evidence) {
        evidence.step("Install the build", null);
        forget();
        stop();
        ShimFiles shim = new ShimFiles(vm, build);
        shim.deploy(lease, saves.files().get(build.dll()));
        launch = new Launch(build, shim, new Player.Pointer());
        lease.launchGame();
        player(eyes, evidence).play(Recipe.Phase.LAUNCH);
    }

    void load(Sha input, Eyes eyes, Evidence evidence) {
        evidence.step("Push the save", null);
        folder.holdOnly(saves.files().get(input));
        player(eyes, evidence).play(Recipe.Phase.LOAD);
    }

    SavesFolder.Autosaves endTurn(int turn, Eyes eyes, Evidence evidence) {
        folder.expectAutosavesOf(turn);
        player(eyes, evidence).play(Recipe.Phase.END_TURN);
        evidence.step("Pull the autosaves", null);
        return folder.pull(turn, saves.reader());
    }

    void quit(SavesFolder.Autosaves written, Eyes eyes, Evidence evidence) {
        player(eyes, evidence).play(Recipe.Phase.QUIT);
        folder.checkUnchanged(written);
    }

    /** The turn is over only when the game shows it: until then a hook may still be called, or crash. */
    void stayOnMap(SavesFolder.Autosaves written, Eyes eyes, Evidence evidence) {
        player(eyes, evidence).awaitStartOf(Recipe.Phase.QUIT);
        folder.checkUnchanged(written);
    }

    /** Ends the process, and sees to it that no click is still on its way to the next one. */
    void stop() {
        if (!lease.stopGame()) {
            throw new LabFault(
                    LabFault.Kind.PASSING, "someone has started the game on VM " + vm.id() + " during our lease");
        }
        helper.drain();
    }

    /** Makes the next attempt launch a new process, whatever has become of this one. */
    void forget() {
        launch = null;
    }

    private Player player(Eyes eyes, Evidence evidence) {
        return new Player(
                vm,
                lease,
                helper,
                recipe,
                eyes,
                evidence,
                requireNonNull(launch).pointer());
    }
}
