package sots.replayd.cli.client;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import sots.replayd.api.RunView;
import sots.replayd.api.Status;
import sots.replayd.api.VmStatus;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.TimedOut;
import sots.replayd.waiting.Waiter;

/** A run of the daemon's, over REST. */
record DaemonRun(Client client, int id) implements RunSource {
    private static final Duration POLL = Duration.ofMillis(150);
    /** Long enough for a daemon to be restarted. */
    private static final Duration SILENCE = Duration.ofSeconds(30);

    @Override
    public RunView run(boolean brief) {
        return ask("/api/runs/" + id + (brief ? "?brief=true" : ""), RunView.class);
    }

    @Override
    public List<VmStatus> vms() {
        return ask("/api/status", Status.class).vms();
    }

    @Override
    public Duration betweenLooks() {
        return POLL;
    }

    @Override
    public void copyEvidence(EvidenceFolder folder, boolean all) {
        folder.unpack(client.download("/api/runs/" + id + "/evidence.zip?brief=" + !all));
    }

    private <T> T ask(String path, Class<T> type) {
        try {
            return new Waiter(POLL).until("the daemon", SILENCE, () -> {
                try {
                    return Look.met(client.get(path, type));
                } catch (Client.NoDaemon e) {
                    return Look.notYet(String.valueOf(e.getMessage()));
                }
            });
        } catch (TimedOut e) {
            throw new UncheckedIOException(
                    e.getMessage() + ". The run goes on when the daemon does", new IOException(e));
        }
    }
}
