package sots.replayd.vm;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Executable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.attempt.Session;
import sots.replayd.attempt.SessionRequest;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.lease.Lease;
import sots.replayd.recipe.Recipe;
import sots.replayd.setup.Lab;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Sha;

/** A VM whose lease one run has. */
final class VmSession implements Session {
    private final VmRunner runner;
    private final Lab lab;
    private final Recipe recipe;
    private final Lease lease;
    private final SessionRequest request;
    private final Vm vm;
    private final LabSettings.Game game;
    private @Nullable AttemptPlayer player;

    VmSession(VmRunner runner, Lab lab, Recipe recipe, Lease lease, SessionRequest request) {
        this.runner = runner;
        this.lab = lab;
        this.recipe = recipe;
        this.lease = lease;
        this.request = request;
        vm = runner.vm();
        game = vm.settings().game();
        runner.live().onHelp(request.help());
    }

    @Override
    public Executable game() {
        return new Executable(game.executable(), Sha.of(required(game.folder().resolve(game.executable()))));
    }

    @Override
    public byte[] installedDll() {
        return required(game.dll());
    }

    @Override
    public ShimConfig installedConfig() {
        return vm.files()
                .read(game.shimConfig())
                .map(file -> ShimConfig.parse(game.shimConfig().toString(), file))
                .orElse(ShimConfig.EMPTY);
    }

    @Override
    public void checkReachable() {
        // Before the first attempt, taking the lease has just shown that the guest answers.
        if (player != null) {
            vm.gameProcesses();
        }
        vm.qm().screendump();
    }

    @Override
    public Attempt play(int number, Job job, List<Attempt> earlier) {
        if (player == null) {
            player = new AttemptPlayer(vm, lease, recipe, request.saves(), runner.live());
        }
        runner.live().turn(job.turn());
        return player.play(number, job, lab.recognizer(request.run(), recipe), request.folder(), earlier);
    }

    @Override
    public Optional<String> release() {
        runner.live().onHelp(why -> {});
        try {
            return runner.restore(lease, request.notes())
                    ? Optional.empty()
                    : Optional.of("someone has started the game there");
        } finally {
            lab.screens().lastMatches().save();
        }
    }

    private byte[] required(GuestPath path) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        try {
            if (!vm.files().readFrom(path, 0, content)) {
                throw new LabFault(
                        LabFault.Severity.LASTING, runner.name() + " has no " + path + "; run `replayd doctor`");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return content.toByteArray();
    }
}
