package sots.replayd.lab.hypervisor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import sots.replayd.TestLab;
import sots.replayd.Tools;
import sots.replayd.lab.Fixtures;
import sots.replayd.store.UserFiles;

/** A real QEMU with no disk and no network, behind a stand-in for Proxmox's {@code qm}. */
final class Qemu implements AutoCloseable {
    /** Like qm, it connects to QMP for each command, and its monitor prints errors and exits 0. */
    private static final String QM = """
            use strict;
            use File::Basename;
            use IO::Socket::UNIX;
            use JSON::PP;
            my $folder = dirname($0);
            my ($verb, $id, $key) = @ARGV;
            $| = !-e "$folder/buffered";
            open(my $starts, '>>', "$folder/starts") or die;
            print $starts "$verb\\n";
            close $starts;

            sub monitor {
                my $qmp = IO::Socket::UNIX->new("$folder/$id.qmp") or return "ERROR: VM $id not running\\n";
                my $reply = <$qmp>;
                for ({execute => 'qmp_capabilities'},
                     {execute => 'human-monitor-command', arguments => {'command-line' => $_[0]}}) {
                    print $qmp encode_json($_);
                    do { $reply = decode_json(scalar <$qmp>) } while $reply->{event};
                }
                return $reply->{return};
            }

            if ($verb eq 'status') {
                print monitor('info status') =~ s/^VM //r;
            } elsif ($verb eq 'sendkey') {
                my $complaint = monitor("sendkey $key");
                die $complaint if $complaint;
            } else {
                print "Entering QEMU Monitor for VM $id - type 'help' for help\\n";
                while (my $line = <STDIN>) { chomp $line; print monitor($line) }
            }
            """;

    final Path qm;
    private final Path folder;
    private final Process process;

    /** @param vga QEMU's name of a graphics card, or {@code none} */
    Qemu(Path parent, String vga) throws IOException {
        Path qemu = Tools.require("qemu-system-x86_64");
        folder = Files.createDirectories(parent.resolve("qemu"));
        qm = Fixtures.program(folder.resolve("qm"), "#!" + Tools.require("perl") + "\n" + QM);
        process = new ProcessBuilder(
                        qemu.toString(),
                        "-nodefaults",
                        "-display",
                        "none",
                        "-vga",
                        vga,
                        "-trace",
                        "input_event_key_qcode",
                        "-qmp",
                        "unix:" + folder.resolve("140.qmp") + ",server=on,wait=off")
                .redirectError(folder.resolve("log").toFile())
                .start();
        TestLab.await("QEMU", () -> {
            assertThat(process.isAlive()).as(log()).isTrue();
            return monitor("info status").contains("status: running");
        });
    }

    /** One command by another user of the monitor. */
    String monitor(String command) {
        return Tools.run("sh", "-c", "echo \"$1\" | \"$0\" monitor 140", qm, command);
    }

    void bufferOutput() throws IOException {
        Files.createFile(folder.resolve("buffered"));
    }

    long monitorsStarted() {
        return UserFiles.text(folder.resolve("starts"))
                .lines()
                .filter("monitor"::equals)
                .count();
    }

    String log() {
        return UserFiles.text(folder.resolve("log"));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
