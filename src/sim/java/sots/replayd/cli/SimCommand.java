package sots.replayd.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.sim.Fault;
import sots.replayd.sim.HelperKind;
import sots.replayd.sim.Quirk;
import sots.replayd.sim.SimLab;
import sots.replayd.sim.SimSettings;
import sots.replayd.sim.Trait;
import sots.replayd.store.Refusal;

@Command(
        description = "Runs a simulated lab, and writes DIR/lab.yml for `serve`. See docs/simulator.md.",
        footer = "%nExample:%n  replayd sim --dir lab --vms 2 --fault lost-click=0.1")
final class SimCommand implements Action {
    enum QmAccess {
        LOCAL,
        SSH
    }

    @Option(
            names = "--dir",
            required = true,
            paramLabel = "DIR",
            description = "Where the lab keeps its disks and keys.")
    private Path dir;

    @Option(names = "--vms", paramLabel = "N", description = "How many VMs, from 140 up.")
    private int vms = 1;

    @Option(
            names = "--speed",
            paramLabel = "X",
            description = "1 takes the real lab's times. Default: as fast as it can.")
    private @Nullable Double speed;

    @Option(names = "--helper", paramLabel = "KIND", description = "one-shot (default), watching or bundled.")
    private String helper = "one-shot";

    @Option(names = "--fault", paramLabel = "NAME[=RATE]", description = "A fault, or all. May be repeated.")
    private List<String> faults = new ArrayList<>();

    @Option(names = "--seed", paramLabel = "N", description = "Seeds the faults.")
    private long seed;

    @Option(names = "--qm", paramLabel = "WAY", description = "How lab.yml reaches qm: local (default) or ssh.")
    private QmAccess qm = QmAccess.LOCAL;

    @Option(names = "--theme", paramLabel = "N", description = "Draws the buttons differently.")
    private int theme;

    @Option(names = "--popup-at", paramLabel = "TURN", description = "A dialog that comes at this turn every time.")
    private @Nullable Integer popupAt;

    @Option(
            names = "--played-on-differs-at",
            paramLabel = "TURN",
            description = "From this turn on, playing on gives another state than loading.")
    private int playedOnDiffersAt;

    @Option(
            names = "--second-load-differs-at",
            paramLabel = "TURN",
            description = "From this turn on, a process's later loads play another way than its first.")
    private int secondLoadDiffersAt;

    @Option(
            names = "--quirk",
            paramLabel = "NAME",
            description = "A behaviour that differs between sites. May be repeated.")
    private List<String> quirks = new ArrayList<>();

    @Option(
            names = "--trait",
            paramLabel = "NAME",
            description = "One more way in which games differ. May be repeated.")
    private List<String> traits = new ArrayList<>();

    @Option(names = "--plain", description = "Leave out the default traits: flat, still, opaque buttons.")
    private boolean plain;

    @Option(
            names = "--listen",
            paramLabel = "ADDRESS[=NAME]",
            description = "Listen here, and write NAME into lab.yml. Default: 127.0.0.1.")
    private @Nullable String listen;

    @Override
    public int run(Console console) {
        SimSettings settings = SimSettings.defaults()
                .withVms(vms)
                .withHelper(named("--helper", helper, HelperKind.class))
                .withFaults(Fault.parse(faults))
                .withSeed(seed)
                .withQmOverSsh(qm == QmAccess.SSH)
                .withTheme(theme)
                .withPlayedOnDiffersAt(playedOnDiffersAt)
                .withSecondLoadDiffersAt(secondLoadDiffersAt)
                .withTraits(plain ? Set.of() : Trait.lifelike())
                .with(traits.stream()
                        .map(trait -> named("--trait", trait, Trait.class))
                        .toArray(Trait[]::new))
                .withQuirks(quirks.stream()
                        .map(quirk -> named("--quirk", quirk, Quirk.class))
                        .collect(Collectors.toSet()));
        settings = speed == null ? settings : settings.withSpeed(speed);
        settings = popupAt == null ? settings : settings.withPopupAtTurn(popupAt);
        settings = listen == null
                ? settings
                : settings.withListen(listen.replaceFirst("=.*", ""), listen.replaceFirst(".*=", ""));
        SimLab lab = SimLab.start(dir, settings);
        return Forever.run(
                lab::close, () -> console.say("the simulated lab is ready: replayd serve --config " + lab.config()));
    }

    private static <E extends Enum<E>> E named(String option, String word, Class<E> type) {
        Map<String, E> values = new TreeMap<>();
        EnumSet.allOf(type)
                .forEach(value ->
                        values.put(value.name().toLowerCase(Locale.ROOT).replace('_', '-'), value));
        return Optional.ofNullable(values.get(word.toLowerCase(Locale.ROOT)))
                .orElseThrow(() -> new Refusal(option + " must be one of " + values.keySet() + "; found " + word));
    }
}
