package sots.replayd.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import sots.replayd.cli.client.BisectCommand;
import sots.replayd.cli.client.CalibrateCommand;
import sots.replayd.cli.client.CancelCommand;
import sots.replayd.cli.client.ChainsCommand;
import sots.replayd.cli.client.CoverageCommand;
import sots.replayd.cli.client.DashboardCommand;
import sots.replayd.cli.client.DoctorCommand;
import sots.replayd.cli.client.HoldCommand;
import sots.replayd.cli.client.PruneCommand;
import sots.replayd.cli.client.RecordCommand;
import sots.replayd.cli.client.ReleaseCommand;
import sots.replayd.cli.client.ResumeCommand;
import sots.replayd.cli.client.RetryCommand;
import sots.replayd.cli.client.RunsCommand;
import sots.replayd.cli.client.StatusCommand;
import sots.replayd.cli.client.SweepCommand;
import sots.replayd.cli.client.VerdictOptions;
import sots.replayd.cli.client.VerifyCommand;
import sots.replayd.cli.client.WaitCommand;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.offline.CensusCommand;
import sots.replayd.cli.offline.ChecksumCommand;
import sots.replayd.cli.offline.DumpCommand;
import sots.replayd.cli.offline.StabilityCommand;
import sots.replayd.cli.offline.TraceCommand;
import sots.replayd.plan.Verdict;
import sots.replayd.store.Refusal;

/** The entry point. */
@Command(
        name = "replayd",
        description = "Replays Sword of the Stars turns in a VM, and tells whether a shim build changed the game.",
        versionProvider = Main.Version.class,
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        usageHelpWidth = 110)
public final class Main {
    private static final String EXAMPLES = """
%nExamples:
  replayd demo
  replayd serve --config lab.yml
  replayd record main --seed turn1.sav --turns 50
  replayd verify main --shim binkw32.dll --shim-cfg shim.cfg
  replayd checksum a.sav b.sav

Exit codes: 0 passed, 1 the build is at fault, 2 refused, 3 no verdict, 4 unstable.""";

    /** Each command's class, by name, because those of the simulator are only in replayd-sim.jar. */
    private static final Map<String, String> COMMANDS = new LinkedHashMap<>();

    static {
        COMMANDS.put("demo", "sots.replayd.cli.DemoCommand");
        COMMANDS.put("serve", ServeCommand.class.getName());
        COMMANDS.put("sim", "sots.replayd.cli.SimCommand");
        COMMANDS.put("sim-turn", "sots.replayd.cli.SimTurnCommand");
        COMMANDS.put("doctor", DoctorCommand.class.getName());
        COMMANDS.put("calibrate", CalibrateCommand.class.getName());
        COMMANDS.put("record", RecordCommand.class.getName());
        COMMANDS.put("verify", VerifyCommand.class.getName());
        COMMANDS.put("retry", RetryCommand.class.getName());
        COMMANDS.put("bisect", BisectCommand.class.getName());
        COMMANDS.put("sweep", SweepCommand.class.getName());
        COMMANDS.put("status", StatusCommand.class.getName());
        COMMANDS.put("runs", RunsCommand.class.getName());
        COMMANDS.put("wait", WaitCommand.class.getName());
        COMMANDS.put("cancel", CancelCommand.class.getName());
        COMMANDS.put("resume", ResumeCommand.class.getName());
        COMMANDS.put("chains", ChainsCommand.class.getName());
        COMMANDS.put("coverage", CoverageCommand.class.getName());
        COMMANDS.put("hold", HoldCommand.class.getName());
        COMMANDS.put("release", ReleaseCommand.class.getName());
        COMMANDS.put("prune", PruneCommand.class.getName());
        COMMANDS.put("dashboard", DashboardCommand.class.getName());
        COMMANDS.put("checksum", ChecksumCommand.class.getName());
        COMMANDS.put("dump", DumpCommand.class.getName());
        COMMANDS.put("census", CensusCommand.class.getName());
        COMMANDS.put("stability", StabilityCommand.class.getName());
        COMMANDS.put("trace", TraceCommand.class.getName());
        COMMANDS.put("completion", CompletionCommand.class.getName());
    }

    private Main() {}

    public static void main(String[] arguments) {
        System.setProperty("java.awt.headless", "true");
        Console console = new Console(
                System.getenv(), writer(System.out), writer(System.err), Boolean.getBoolean("replayd.terminal"));
        System.exit(run(console, arguments));
    }

    /** Runs one command line and returns its exit code. */
    public static int run(Console console, String... arguments) {
        return VerdictOptions.exitCode(List.of(arguments), runCommand(console, arguments));
    }

    private static int runCommand(Console console, String[] arguments) {
        CommandLine line = commandLine(arguments.length == 0 ? "" : arguments[0])
                .setOut(console.out())
                .setErr(console.err());
        try {
            CommandLine.ParseResult parsed = line.parseArgs(arguments);
            if (CommandLine.printHelpIfRequested(parsed)) {
                return 0;
            }
            if (!parsed.hasSubcommand()) {
                line.usage(console.err());
                return Verdict.REFUSED.exitCode();
            }
            return ((Action) parsed.subcommand().commandSpec().userObject()).run(console);
        } catch (CommandLine.ParameterException e) {
            VerdictOptions.refuseInJUnitFile(List.of(arguments), String.valueOf(e.getMessage()));
            console.complain(e.getMessage() + "; see `"
                    + e.getCommandLine().getCommandSpec().qualifiedName() + " --help`");
            return Verdict.REFUSED.exitCode();
        } catch (Refusal e) {
            console.complain(String.valueOf(e.getMessage()));
            return Verdict.REFUSED.exitCode();
        } catch (UncheckedIOException e) {
            console.complain(String.valueOf(e.getMessage()));
            return Verdict.INCOMPLETE.exitCode();
        } catch (RuntimeException | Error e) {
            // The JVM's own exit code for this is 1, which a script would read as DIVERGED.
            e.printStackTrace(console.err());
            return Verdict.INCOMPLETE.exitCode();
        } finally {
            console.out().flush();
            console.err().flush();
        }
    }

    /** Picocli reads a command's annotations when it is added, so only the one that is asked for is added. */
    static CommandLine commandLine(String first) {
        CommandLine line = new CommandLine(new Main());
        for (Map.Entry<String, String> command : COMMANDS.entrySet()) {
            if (command.getKey().equals(first) || !COMMANDS.containsKey(first)) {
                addIfPresent(line, command.getKey(), command.getValue());
            }
        }
        line.getCommandSpec().usageMessage().footer(EXAMPLES);
        return line.setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
    }

    private static void addIfPresent(CommandLine line, String name, String className) {
        try {
            line.addSubcommand(name, Class.forName(className));
        } catch (ClassNotFoundException withoutTheSimulator) {
            // replayd.jar alone offers every other command.
        }
    }

    private static PrintWriter writer(OutputStream stream) {
        return new PrintWriter(stream, true, UTF_8);
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "replayd " + requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }
}
