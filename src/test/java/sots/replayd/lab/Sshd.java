package sots.replayd.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import sots.replayd.TestLab;
import sots.replayd.Tools;
import sots.replayd.lab.guest.Vm;
import sots.replayd.store.UserFiles;

/** OpenSSH's server on loopback, for the current user, with stand-ins for Windows's tools on its PATH. */
public final class Sshd implements AutoCloseable {
    public static final String USER = System.getProperty("user.name");
    private static final String SFTP_SERVER = """
            echo $$ >"$HOME/sftp.pid"
            PATH=/usr/lib/openssh:/usr/libexec/openssh:/usr/lib/ssh exec sftp-server""";

    public final Path folder;
    public final Path game;
    public final Path key;
    public final Path knownHosts;
    public final int port;
    private final Process process;
    private final List<ProcessHandle> frozen = new ArrayList<>();

    public Sshd(Path parent) throws IOException {
        this(parent, "");
    }

    /** With more lines for sshd_config. */
    public Sshd(Path parent, String more) throws IOException {
        Path sshd = Tools.require("sshd");
        if (USER.equals("root")) {
            // Started by root, sshd demands this empty folder, which its service would have made.
            Files.createDirectories(Path.of("/run/sshd"));
        }
        folder = parent.resolve("sshd");
        Files.createDirectories(folder.resolve("bin"));
        game = Files.createDirectories(folder.resolve("Program Files (x86)/SOTS"));
        installStandIns();
        key = authorize(newKey("id", "ed25519", ""));
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        knownHosts = Files.writeString(folder.resolve("known_hosts"), knownAs(newKey("host", "ed25519", "")));
        Path config = Files.writeString(folder.resolve("sshd_config"), """
                ListenAddress 127.0.0.1:%2$d
                HostKey %1$s/host
                AuthorizedKeysFile %1$s/authorized_keys
                AuthenticationMethods publickey
                StrictModes no
                PidFile none
                SetEnv HOME=%1$s PATH=%1$s/bin:/usr/bin:/bin
                Subsystem sftp %1$s/bin/sftp
                %3$s
                """.formatted(folder, port, more));
        process = new ProcessBuilder(sshd.toString(), "-D", "-e", "-f", config.toString())
                .redirectError(folder.resolve("log").toFile())
                .start();
        TestLab.await("sshd", () -> {
            assertThat(process.isAlive()).as(log()).isTrue();
            return log().contains("Server listening");
        });
    }

    /** The task SOTS starts the game and ends, and the game is the file {@code running}. */
    private void installStandIns() throws IOException {
        standIn("sftp", SFTP_SERVER);
        standIn("schtasks", """
                echo "schtasks $*" >>"$HOME/commands"
                case "$1 $3" in
                  '/Run SOTS') touch "$HOME/running" ;;
                  '/Query SOTS'*) printf '"VM","%s","N/A","Ready","Interactive only","N/A","0"\\r\\n' "$3" ;;
                  *' SOTS'*) ;;
                  *) echo 'ERROR: The system cannot find the file specified.' >&2; exit 1 ;;
                esac""");
        standIn("tasklist", """
                printf '"System","4","Services","0","144 K"\\r\\n'
                [ ! -e "$HOME/running" ] || printf '"Sword of the Stars.exe","4152","Console","1","120,000 K"\\r\\n'""");
        standIn("taskkill", "[ \"$*\" = '/F /PID 4152' ] && rm \"$HOME/running\" || exit 128");
    }

    public void standIn(String name, String script) throws IOException {
        Fixtures.program(folder.resolve("bin").resolve(name), "#!/bin/sh\n" + script + "\n");
    }

    public void mendSftp() throws IOException {
        Files.delete(folder.resolve("bin/sftp"));
        standIn("sftp", SFTP_SERVER);
    }

    /** Stops the newest SFTP server where it is. Its sshd goes on answering. */
    public void freezeSftp() {
        String pid = UserFiles.text(folder.resolve("sftp.pid")).strip();
        frozen.add(ProcessHandle.of(Long.parseLong(pid)).orElseThrow());
        Tools.run("sh", "-c", "kill -STOP " + pid);
    }

    /** Stops every connection where it is. New ones are still served. */
    public void freezeConnections() {
        process.descendants().forEach(child -> {
            frozen.add(child);
            Tools.run("sh", "-c", "kill -STOP " + child.pid() + " || true");
        });
    }

    public void dropConnections() {
        process.descendants().toList().forEach(ProcessHandle::destroyForcibly);
    }

    /** An entry for ssh's configuration. The first value of an option wins, so {@code options} override the rest. */
    public String alias(String name, String options) {
        return """
                Host %s
                %s
                HostName 127.0.0.1
                Port %d
                User %s
                IdentityFile %s
                IdentitiesOnly yes
                UserKnownHostsFile %s
                GlobalKnownHostsFile none
                """.formatted(name, options, port, USER, key, knownHosts);
    }

    public Path newKey(String name, String type, String passphrase) {
        Path file = folder.resolve(name);
        Tools.run(Tools.require("ssh-keygen"), "-q", "-t", type, "-N", passphrase, "-f", file);
        return file;
    }

    public Path authorize(Path identity) throws IOException {
        Files.writeString(
                folder.resolve("authorized_keys"),
                publicHalf(identity),
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
        return identity;
    }

    /** The line of known_hosts that gives this server that key. */
    public String knownAs(Path hostKey) {
        return "[127.0.0.1]:" + port + " " + publicHalf(hostKey);
    }

    private static String publicHalf(Path identity) {
        return UserFiles.text(Path.of(identity + ".pub"));
    }

    public LabSettings.Ssh settings(Path identity, Path hosts) {
        return new LabSettings.Ssh("127.0.0.1", port, USER, identity.toString(), hosts.toString(), null);
    }

    /** The value of an {@code ssh} key in lab.yml. */
    public String login() {
        return "{ host: 127.0.0.1, port: %d, user: %s, identity-file: %s, known-hosts: %s }"
                .formatted(port, USER, key, knownHosts);
    }

    /** This server as the guest, with more lines for lab.yml. */
    public Vm vm(String more) throws IOException {
        return Fixtures.vm(folder, """
                vms: [{ id: 140, ssh: %s }]
                game: { executable: %s, folder: %3$s, saves: %3$s/SavedGames }
                helper: { file: %3$s/cmd.txt }
                %4$s
                """.formatted(login(), Fixtures.GAME, game, more));
    }

    /** sshd has one child for each connection. */
    public long connections() {
        return process.children().count();
    }

    public long logins() {
        return log().lines()
                .filter(line -> line.startsWith("Accepted publickey "))
                .count();
    }

    public String log() {
        return UserFiles.text(folder.resolve("log"));
    }

    @Override
    public void close() {
        frozen.forEach(ProcessHandle::destroyForcibly);
        dropConnections();
        process.destroyForcibly().onExit().join();
    }
}
