package sots.replayd.setup;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.lease.Leases;
import sots.replayd.recipe.CalibratedRecognizer;
import sots.replayd.recipe.Recipe;
import sots.replayd.screen.ScreenStore;
import sots.replayd.store.Home;
import sots.replayd.store.Refusal;

/** Checks each thing that a run needs. It only reads, over connections of its own, so it may run beside a run. */
public final class Doctor {
    private Doctor() {}

    public static List<Check> examine(Home home, LabSettings lab, Supplier<Recipe> recipe, ScreenStore screens) {
        List<Check> checks = new ArrayList<>();
        Map<String, Integer> addresses = new HashMap<>();
        for (LabSettings.VmSettings machine : lab.vms()) {
            try (Vm vm = new Vm(lab, machine)) {
                checks.addAll(new VmDoctor(vm, new Leases(vm, home.id(), home.copy())).examine());
                sharedAddress(vm, addresses).ifPresent(checks::add);
            }
        }
        String tracecmp = lab.tracecmp().script();
        if (tracecmp != null) {
            checks.add(Check.of(null, "tracecmp.py", () -> {
                if (!Files.isReadable(Path.of(tracecmp))) {
                    throw new Refusal("cannot read " + tracecmp + "; correct tracecmp.script, or leave it out");
                }
                return tracecmp;
            }));
        }
        checks.add(Check.of(null, "recipe", () -> recipe.get().clicks().size() + " clicks a turn"));
        checks.add(Check.of(
                null,
                "calibration",
                () -> "every screen is known, and "
                        + new CalibratedRecognizer(recipe.get(), screens)
                                .answers()
                                .size() + " dialog(s)"));
        return checks;
    }

    /** A failed check, if an earlier VM has the same address. */
    private static Optional<Check> sharedAddress(Vm vm, Map<String, Integer> addresses) {
        try {
            String address = vm.address();
            return Optional.ofNullable(addresses.putIfAbsent(address, vm.id()))
                    .map(other -> new Check(
                            vm.id(),
                            "address",
                            false,
                            "VM " + other + " has " + address
                                    + " too, so both ids reach one guest; correct vms[].ssh"));
        } catch (LabFault reportedByTheLoginCheck) {
            return Optional.empty();
        }
    }
}
