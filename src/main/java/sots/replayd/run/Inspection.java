package sots.replayd.run;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import sots.replayd.chain.Chain;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.Vm;
import sots.replayd.shim.Build;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;

/** The look at a guest that begins each shift: is this the chain's game, and which build is installed? */
final class Inspection {
    private Inspection() {}

    /** Empty if the run has ended meanwhile. */
    static Optional<Stage> of(Vm vm, Scheduler scheduler, Run run) {
        LabSettings.Game game = vm.settings().game();
        Ledger ledger = run.ledger();
        Sha exe = Sha.of(required(vm, game.folder().resolve(game.executable())));
        Optional<Stage> known = scheduler.read(ledger::stage);
        Chain chain = known.isPresent() ? known.get().chain() : ledger.chain();
        Sha expected = chain != null && chain.origin() != null
                ? chain.origin().exe()
                : known.map(Stage::exe).orElse(exe);
        if (!exe.equals(expected)) {
            throw new Refusal("VM " + vm.id() + " has another " + game.executable() + " (SHA-256 " + exe.brief()
                    + ") than the chain was played with (" + expected.brief()
                    + "); roots of two versions of the game are not compared");
        }
        if (known.isEmpty()) {
            Build build = build(vm, ledger);
            if (ledger.request().task() instanceof Recording recording
                    && recording.cfg() == null
                    && build.config().replacesAnyHook()) {
                throw new Refusal(
                        "the shim.cfg on VM " + vm.id() + " (" + build.config().modes()
                                + ") replaces hooks, and a chain would take their results for the truth;"
                                + " pass --shim-cfg with hooks=trace, or with those lines if you mean them");
            }
            scheduler.change(run, () -> {
                if (build.config().flushesLazily()) {
                    ledger.add(new Event.Noted(
                            "shim.cfg is installed with trace.flush=always, since the game is ended by force"));
                }
                ledger.add(new Event.Inspected(build, exe));
                run.claim(vm.id());
            });
        }
        return scheduler.read(ledger::stage);
    }

    private static Build build(Vm vm, Ledger ledger) {
        LabSettings.Game game = vm.settings().game();
        Task task = ledger.request().task();
        Sha dll = task.dll();
        ShimConfig cfg = task.cfg();
        return new Build(
                dll != null ? dll : ledger.folder().files().put(required(vm, game.dll())),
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
                        LabFault.Kind.LASTING, "VM " + vm.id() + " has no " + path + "; run `replayd doctor`");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return content.toByteArray();
    }
}
