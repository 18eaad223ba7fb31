package sots.replayd.lab.click;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.guest.ClickBatch;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.lease.Journal;
import sots.replayd.lab.lease.Lease;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.Stopwatch;
import sots.replayd.waiting.TimedOut;

/** {@code recipes/click_helper.ps1}, which stays resident and acknowledges each numbered batch. */
final class BundledHelper implements ClickHelper {
    private static final Duration ACK_POLL = Duration.ofMillis(10);

    private final Vm vm;
    private final Lease lease;
    private final GuestPath batchFile;
    private final GuestPath ackFile;
    private final String task;
    /** Starts from the clock, so that no number is one that an earlier run has used. */
    private long batch = System.currentTimeMillis() * 1000;

    private boolean prepared;
    private boolean answering;

    BundledHelper(Vm vm, Lease lease) {
        this.vm = vm;
        this.lease = lease;
        batchFile = vm.settings().helper().file().parent().resolve("replayd-batch.txt");
        ackFile = batchFile.parent().resolve("replayd-ack.txt");
        task = vm.settings().helper().bundledTask();
    }

    @Override
    public void send(ClickBatch commands) {
        if (!prepared) {
            // They are removed in this order too. A batch that outlived its acknowledgement would be run again.
            lease.clear(batchFile, Journal.Proof.NAME);
            lease.clear(ackFile, Journal.Proof.NAME);
            lease.willStart(task);
            prepared = true;
        }
        String number = String.valueOf(++batch);
        lease.install(
                new Journal.Claimed(batchFile, Journal.Proof.NAME, null),
                ("batch " + number + "\r\n" + commands.text() + "end " + number + "\r\n").getBytes(US_ASCII));
        Stopwatch silence = new Stopwatch();
        Duration deadline = vm.settings().deadlines().menu();
        try {
            String answer = vm.waiter().until("the click helper (task " + task + ")", deadline, ACK_POLL, () -> {
                // Starting the helper again is safe: it never runs a batch number twice.
                if (!answering || silence.lap(deadline.dividedBy(4))) {
                    if (answering) {
                        vm.tools().requireNotRefused(task);
                    }
                    vm.tools().runTask(task);
                    answering = true;
                }
                // The file is rewritten in place, so only a complete first line counts. The rest may be old.
                Matcher ack = Pattern.compile(number + " (ok|error[^\r\n]*?) *\r?\n")
                        .matcher(new String(vm.files().read(ackFile).orElse(new byte[0]), US_ASCII));
                return ack.lookingAt() ? Look.met(ack.group(1)) : Look.notYet("it did not acknowledge the click");
            });
            if (!answer.equals("ok")) {
                throw new LabFault(LabFault.Severity.PASSING, "the click helper says: " + answer);
            }
        } catch (TimedOut e) {
            throw new LabFault(LabFault.Severity.PASSING, String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    public void drain() {
        if (prepared) {
            lease.withdraw(batchFile);
        }
    }
}
