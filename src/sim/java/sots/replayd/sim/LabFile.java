package sots.replayd.sim;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import sots.replayd.sim.ssh.Keys;

/** The text of {@code lab.yml}, which tells a daemon how to reach a simulated lab and how long to wait for it. */
record LabFile(Path dir, SimSettings settings) {

    String text(int hypervisorPort, Map<Integer, Integer> guestPorts) {
        var text = new StringBuilder("# This is a simulated lab: nothing played here is a result of the real game.\n");
        text.append("hypervisor:\n");
        text.append("  qm: " + (settings.qmOverSsh() ? "qm" : path("qm")) + "\n");
        text.append("  dump-folder: " + path("dumps") + "\n");
        if (settings.qmOverSsh()) {
            text.append("  ssh: " + login(hypervisorPort, "root") + "\n");
        }
        text.append("vms:\n");
        guestPorts.forEach((id, port) -> text.append("  - id: " + id + "\n    ssh: " + login(port, "re") + "\n"));
        return text
                + String.format(
                        Locale.ROOT,
                        """
                game: { executable: %s }
                helper: { kind: %s }
                recipe: { points: { save-row: [400, 260] } }
                deadlines: { launch: %s, load: %s, turn: %s, menu: %s, call: %s, outage: %s }
                pace: { settle: %s, look: %s, still: %s }
                """,
                        Install.EXECUTABLE,
                        settings.helper() == HelperKind.BUNDLED ? "bundled" : "lab",
                        time(200_000, 6000),
                        time(60_000, 4000),
                        time(30_000, 6000),
                        time(50_000, 3000),
                        time(10_000, 4000),
                        time(30_000, 8000),
                        time(300, 30),
                        time(100, 5),
                        time(3000, 150));
    }

    private String login(int port, String user) {
        return "{ host: " + quoted(settings.listen().advertisedHost()) + ", port: " + port + ", user: " + user
                + ", identity-file: " + path(Keys.IDENTITY_FILE) + ", known-hosts: " + path("known_hosts") + " }";
    }

    private String time(long millis, long floorMillis) {
        Duration time = settings.time(millis, floorMillis);
        return time.toMillisPart() == 0 ? time.toSeconds() + "s" : time.toMillis() + "ms";
    }

    private String path(String name) {
        return quoted(dir.resolve(name).toString());
    }

    private static String quoted(String text) {
        return "\"" + text.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    }
}
