package sots.replayd.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import sots.replayd.TestLab;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.lease.Lease;
import sots.replayd.lab.lease.Leases;
import sots.replayd.server.LabConfig;

/** What the tests of this package share. */
public final class Fixtures {
    static final String GAME = "Sword of the Stars.exe";

    private Fixtures() {}

    public static Vm vm(Path config) {
        LabSettings settings = LabConfig.read(config).lab();
        return new Vm(settings, settings.vms().getFirst());
    }

    public static Vm vm(Path folder, String yaml) throws IOException {
        return vm(Files.writeString(folder.resolve("lab.yml"), yaml));
    }

    public static Lease lease(Vm vm) {
        Leases.Reply answer = new Leases(vm, UUID.randomUUID().toString(), "1").take("a test", note -> {});
        assertThat(answer).isInstanceOf(Leases.Granted.class);
        return ((Leases.Granted) answer).lease();
    }

    /** The one folder in {@code replayd-lease}. */
    public static Path holdersFolder(TestLab lab) {
        File[] folders = lab.game("replayd-lease").toFile().listFiles(File::isDirectory);
        assertThat(folders).hasSize(1);
        return folders[0].toPath();
    }

    public static Path program(Path file, String text) throws IOException {
        return Files.setPosixFilePermissions(
                Files.writeString(file, text), PosixFilePermissions.fromString("rwx------"));
    }

    /** Asserts a fault of this kind with all of these words, and returns its message. */
    public static String assertFault(LabFault.Severity kind, ThrowingCallable call, String... words) {
        LabFault fault = catchThrowableOfType(LabFault.class, call);
        assertThat(fault).as("a fault").isNotNull().hasMessageContainingAll(words);
        assertThat(fault.severity()).as(fault.getMessage()).isEqualTo(kind);
        return fault.getMessage();
    }
}
