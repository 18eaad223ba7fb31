package sots.replayd.lab.ssh;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.lab.CommandOutput;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.LocalCommand;
import sots.replayd.waiting.Waiter;

/**
 * Where and as whom to log in, as resolved through the user's SSH configuration.
 *
 * @param jump the host from which this one is reached; null if it is reached directly
 */
public record SshTarget(
        String host,
        int port,
        String user,
        List<Path> identities,
        List<Path> knownHosts,
        boolean identitiesOnly,
        @Nullable String hostKeyAlias,
        @Nullable SshTarget jump) {
    private static final int MOST_JUMPS = 10;
    private static final Pattern TOKEN = Pattern.compile("%[%hnpr]");

    /** JSch ignores Include and Match, so OpenSSH's own client resolves an alias. */
    public static SshTarget resolve(LabSettings.Ssh ssh) {
        if (ssh.port() != null
                && ssh.user() != null
                && ssh.identityFile() != null
                && ssh.knownHosts() != null
                && ssh.config() == null) {
            return new SshTarget(
                    ssh.host(),
                    ssh.port(),
                    ssh.user(),
                    List.of(path(ssh.identityFile())),
                    List.of(path(ssh.knownHosts())),
                    false,
                    null,
                    null);
        }
        return resolve(ssh, null, List.of());
    }

    /**
     * @param givenJumps the hosts before this one in a ProxyJump. As with ssh, they replace any proxy of its own
     * @param followed the ProxyJumps that have led here
     */
    private static SshTarget resolve(LabSettings.Ssh ssh, @Nullable String givenJumps, List<String> followed) {
        Map<String, List<String>> options = optionsOf(ssh);
        String jumps = givenJumps != null ? givenJumps : ownJumps(ssh, options);
        Function<String, List<String>> all = key -> options.getOrDefault(key, List.of());
        List<String> identities = ssh.identityFile() != null ? List.of(ssh.identityFile()) : all.apply("identityfile");
        List<String> knownHosts = ssh.knownHosts() != null
                ? List.of(ssh.knownHosts())
                : Stream.of("userknownhostsfile", "globalknownhostsfile")
                        .flatMap(key -> all.apply(key).stream())
                        .flatMap(files -> Stream.of(files.split(" (?=[/~])")))
                        .toList();
        return new SshTarget(
                all.apply("hostname").getFirst(),
                Integer.parseInt(all.apply("port").getFirst()),
                all.apply("user").getFirst(),
                identities.stream().map(SshTarget::path).toList(),
                knownHosts.stream().map(SshTarget::path).toList(),
                all.apply("identitiesonly").contains("yes"),
                all.apply("hostkeyalias").stream().findFirst().orElse(null),
                jumps.equalsIgnoreCase("none") ? null : lastOf(jumps, ssh.config(), followed));
    }

    /** The host's ProxyJump with its tokens filled in, which {@code ssh -G} leaves undone. */
    private static String ownJumps(LabSettings.Ssh ssh, Map<String, List<String>> options) {
        Function<String, String> value =
                key -> options.getOrDefault(key, List.of("none")).getFirst();
        if (!value.apply("proxycommand").equalsIgnoreCase("none")) {
            throw new LabFault(
                    LabFault.Severity.LASTING,
                    "the SSH configuration of " + ssh.host() + " has a ProxyCommand, which replayd does not follow;"
                            + " use ProxyJump, or forward a port with `ssh -L` and name that port instead");
        }
        return TOKEN.matcher(value.apply("proxyjump"))
                .replaceAll(token -> Matcher.quoteReplacement(
                        switch (token.group()) {
                            case "%h" -> value.apply("hostname");
                            case "%n" -> ssh.host();
                            case "%p" -> value.apply("port");
                            case "%r" -> value.apply("user");
                            default -> "%";
                        }));
    }

    private static SshTarget lastOf(String jumps, @Nullable String config, List<String> followed) {
        List<String> path = Stream.concat(followed.stream(), Stream.of(jumps)).toList();
        if (followed.contains(jumps) || path.size() > MOST_JUMPS) {
            throw new LabFault(
                    LabFault.Severity.LASTING,
                    "ProxyJump in the SSH configuration "
                            + (followed.contains(jumps) ? "goes in a loop" : "has more than " + MOST_JUMPS + " hops")
                            + ": " + String.join(" through ", path) + "; give the first jump host `ProxyJump none`");
        }
        int comma = jumps.lastIndexOf(',');
        return resolve(
                JumpHost.parse(jumps.substring(comma + 1), config), comma < 0 ? null : jumps.substring(0, comma), path);
    }

    private static Map<String, List<String>> optionsOf(LabSettings.Ssh ssh) {
        List<String> command = new ArrayList<>(List.of("ssh", "-G"));
        Optional.ofNullable(ssh.config())
                .ifPresent(file -> command.addAll(List.of("-F", path(file).toString())));
        Optional.ofNullable(ssh.port()).ifPresent(port -> command.addAll(List.of("-p", port.toString())));
        Optional.ofNullable(ssh.user()).ifPresent(user -> command.addAll(List.of("-l", user)));
        command.add(ssh.host());
        CommandOutput output = LocalCommand.run(command, Duration.ofSeconds(20), new Waiter(Duration.ZERO));
        if (output.exit() != 0) {
            throw new LabFault(
                    LabFault.Severity.LASTING, "`" + String.join(" ", command) + "` failed with " + output.said());
        }
        return output.out()
                .lines()
                .map(line -> line.split(" ", 2))
                .filter(words -> words.length == 2)
                .collect(Collectors.groupingBy(
                        words -> words[0], Collectors.mapping(words -> words[1], Collectors.toList())));
    }

    private static Path path(String file) {
        return file.startsWith("~/") ? Path.of(System.getProperty("user.home"), file.substring(2)) : Path.of(file);
    }

    /** The name that known_hosts lists this host under. */
    String keyName() {
        if (hostKeyAlias != null) {
            return hostKeyAlias;
        }
        return port == 22 ? host : "[" + host + "]:" + port;
    }

    /** Tells hosts apart. Behind two jump hosts, one address may be two hosts. */
    public String address() {
        return host.toLowerCase(Locale.ROOT) + ":" + port + (jump == null ? "" : " through " + jump.address());
    }

    @Override
    public String toString() {
        return user + "@" + host + ":" + port + (jump == null ? "" : " through " + jump);
    }
}
