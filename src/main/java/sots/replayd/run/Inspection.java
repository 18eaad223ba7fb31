package sots.replayd.run;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import sots.replayd.chain.Chain;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.guest.Vm;
import sots.replayd.shim.Build;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;

/** The look at a guest that begins each shift: is this the chain's game, and which build is installed? */
final class Inspection {
    private Inspection() {}

    /** Empty if the run has ended meanwhile. */
    static Optional<RunSetup> of(Vm vm, Scheduler scheduler, ActiveRun run) {
        LabSettings.Game game = vm.settings().game();
        RunLog log = run.log();
        Sha exe = Sha.of(required(vm, game.folder().resolve(game.executable())));
        Optional<RunSetup> known = scheduler.read(log::setup);
        Chain chain = known.isPresent() ? known.get().chain() : log.chain();
        Sha expected = chain != null && chain.origin() != null
                ? chain.origin().exe()
                : known.map(RunSetup::exe).orElse(exe);
        if (!exe.equals(expected)) {
            throw new Refusal("VM " + vm.id() + " has another " + game.executable() + " (SHA-256 " + exe.brief()
                    + ") than the chain was played with (" + expected.brief()
                    + "); roots of two versions of the game are not compared");
        }
        if (known.isEmpty()) {
            Build build = build(vm, log);
            if (log.request().task() instanceof RecordSpec recording
                    && recording.cfg() == null
                    && build.config().replacesAnyHook()) {
                throw new Refusal(
                        "the shim.cfg on VM " + vm.id() + " (" + build.config().modes()
                                + ") replaces hooks, and a chain would take their results for the truth;"
                                + " pass --shim-cfg with hooks=trace, or with those lines if you mean them");
            }
            scheduler.change(run, () -> {
                if (build.config().flushesLazily()) {
                    log.add(new Event.Noted(
                            "shim.cfg is installed with trace.flush=always, since the game is ended by force"));
                }
                log.add(new Event.Inspected(build, exe));
                run.claim(vm.id());
            });
        }
        return scheduler.read(log::setup);
    }

    private static Build build(Vm vm, RunLog log) {
        LabSettings.Game game = vm.settings().game();
        RunSpec task = log.request().task();
        Sha dll = task.dll();
        ShimConfig cfg = task.cfg();
        return new Build(
                dll != null ? dll : log.folder().files().put(required(vm, game.dll())),
                cfg != null
                        ? cfg
                        : vm.files()
                                .read(game.shimConfig())
                                .map(file -> ShimConfig.parse(game.shimConfig().toString(), file))
                                .orElse(ShimConfig.EMPTY));
    }

    private static byte[] required(Vm vm, GuestPath path) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        try {
            if (!vm.files().readFrom(path, 0, content)) {
                throw new LabFault(
                        LabFault.Severity.LASTING, "VM " + vm.id() + " has no " + path + "; run `replayd doctor`");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return content.toByteArray();
    }
}
