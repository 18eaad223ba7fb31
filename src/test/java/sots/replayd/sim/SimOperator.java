package sots.replayd.sim;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jcraft.jsch.ChannelExec;
import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.Session;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.yaml.snakeyaml.Yaml;
import sots.replayd.Samples;
import sots.replayd.sim.display.Widget;

/** A person at VM 140 with an SSH client, who reads the screen's lettering rather than its pixels. */
final class SimOperator implements AutoCloseable {
    static final String SAVES = "/C:/SOTS/SavedGames/";

    record Exited(int code, String text) {}

    final SimVm vm;
    final Session session;
    final ChannelSftp sftp;

    SimOperator(SimLab lab) throws Exception {
        vm = lab.vm(140);
        session = connect(((List<?>) config(lab).get("vms")).getFirst());
        sftp = sftp(session);
    }

    static Map<?, ?> config(SimLab lab) throws Exception {
        return new Yaml().load(Files.readString(lab.config()));
    }

    static Session connect(Object host) throws Exception {
        Map<?, ?> ssh = (Map<?, ?>) ((Map<?, ?>) host).get("ssh");
        var jsch = new JSch();
        jsch.addIdentity((String) ssh.get("identity-file"));
        jsch.setKnownHosts((String) ssh.get("known-hosts"));
        Session session =
                jsch.getSession((String) ssh.get("user"), (String) ssh.get("host"), (Integer) ssh.get("port"));
        session.setConfig("StrictHostKeyChecking", "yes");
        session.connect(10_000);
        return session;
    }

    static ChannelSftp sftp(Session session) throws Exception {
        var channel = (ChannelSftp) session.openChannel("sftp");
        channel.connect();
        return channel;
    }

    static Exited exec(Session session, String command, String input) throws Exception {
        var channel = (ChannelExec) session.openChannel("exec");
        var output = new ByteArrayOutputStream();
        channel.setCommand(command);
        channel.setInputStream(new ByteArrayInputStream(input.getBytes(UTF_8)));
        channel.setOutputStream(output);
        channel.setErrStream(output);
        channel.connect();
        await(channel::isClosed);
        return new Exited(channel.getExitStatus(), output.toString(Charset.forName("IBM866")));
    }

    static void await(Callable<Boolean> condition) throws Exception {
        for (int look = 0; !condition.call(); look++) {
            if (look > 10_000) {
                throw new AssertionError("waited in vain");
            }
            Thread.sleep(2);
        }
    }

    Exited exec(String command) throws Exception {
        return exec(session, command, "");
    }

    void put(String path, String text) throws Exception {
        sftp.put(new ByteArrayInputStream(text.getBytes(UTF_8)), path);
    }

    byte[] get(String path) throws Exception {
        try (InputStream in = sftp.get(path)) {
            return in.readAllBytes();
        }
    }

    String text(String path) throws Exception {
        return new String(get(path), UTF_8);
    }

    boolean shows(String text) {
        return vm.desktop().game().stream()
                .flatMap(game -> game.view().widgets().stream())
                .anyMatch(widget -> widget.text().equals(text)
                        && (widget.action() != null || widget.look() == Widget.Appearance.TEXT));
    }

    /** Waits for a button, clicks through the lab's helper, and waits until the game has had the click. */
    void click(String button, int x, int y) throws Exception {
        await(() -> shows(button) && !vm.oneShotHelperRunning());
        var before = vm.desktop().game().orElseThrow().view();
        int struck = struck();
        put("/C:/SOTS/ui/cmd.tmp", "fg\r\nclick " + x + " " + y + "\r\n");
        sftp.rename("/C:/SOTS/ui/cmd.tmp", "/C:/SOTS/ui/cmd.txt");
        exec("schtasks /Run /TN \"SOTSUI\"");
        await(() -> struck() > struck
                || vm.desktop()
                        .game()
                        .filter(game -> game.view().equals(before))
                        .isEmpty());
    }

    void load(String sample) throws Exception {
        try (var old = Files.list(vm.disk().resolve("SOTS/SavedGames"))) {
            for (Path save : old.toList()) {
                Files.delete(save);
            }
        }
        sftp.put(new ByteArrayInputStream(Samples.bytes(sample)), SAVES + "in.sav");
        exec("schtasks /Run /TN \"SOTS\"");
        click("LOAD GAME", 512, 536);
        click("SINGLE PLAYER", 512, 290);
        click("OK", 551, 523);
        click("in.sav", 400, 260);
        click("OK", 682, 624);
        click("LAUNCH", 511, 663);
        await(() -> shows("END TURN"));
    }

    void endTurn() throws Exception {
        click("END TURN", 100, 714);
        await(() -> shows("END TURN"));
    }

    void quit() throws Exception {
        click("MENU", 1000, 714);
        click("QUIT TO MENU", 938, 699);
        click("OK", 537, 377);
        await(() -> shows("LOAD GAME"));
    }

    private int struck() {
        return vm.struck().values().stream().mapToInt(Integer::intValue).sum();
    }

    @Override
    public void close() {
        session.disconnect();
    }
}
