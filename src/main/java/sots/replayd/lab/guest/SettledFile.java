package sots.replayd.lab.guest;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.ssh.SftpFiles;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.Stopwatch;

/** The condition that a guest's file is there and has stopped growing. It looks by {@code stat} alone. */
public final class SettledFile implements Supplier<Look<SftpFiles.Stat>> {
    private final Vm vm;
    private final GuestPath path;
    private final Stopwatch unchanged = new Stopwatch();
    private SftpFiles.@Nullable Stat last;

    public SettledFile(Vm vm, GuestPath path) {
        this.vm = vm;
        this.path = path;
    }

    @Override
    public Look<SftpFiles.Stat> get() {
        SftpFiles.Stat now = vm.files().stat(path).orElse(null);
        if (!Objects.equals(now, last)) {
            last = now;
            unchanged.restart();
        }
        if (now == null) {
            return Look.notYet("it was not there");
        }
        // Windows may report 0 for as long as the writer has the file open.
        return now.size() > 0 && unchanged.past(vm.settings().pace().settle())
                ? Look.met(now)
                : Look.notYet("it was still being written, at " + now.size() + " bytes");
    }
}
