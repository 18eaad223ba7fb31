package sots.replayd.lab.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.lab.Fixtures.assertFault;
import static sots.replayd.lab.LabFault.Severity.LASTING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sots.replayd.Tools;
import sots.replayd.lab.LabSettings;

/** How a ProxyJump is read. Nothing here connects, or looks a name up. */
class SshTargetTest {
    private static final String OTHERS = """
            Host pve
              HostName pve.invalid
              User root
              Port 2222
            Host inner
              ProxyJump pve
            Host piped
              ProxyCommand false
            Host ping
              ProxyJump pong
            Host pong
              ProxyJump ping
            Host self
              ProxyJump self
            Host endless*
              ProxyJump %n-more
            Host *
              User me
            """;

    @TempDir
    Path folder;

    private SshTarget guestWith(String jumps) throws IOException {
        Tools.require("ssh");
        Path config = Files.writeString(folder.resolve("config"), "Host guest\nProxyJump " + jumps + "\n" + OTHERS);
        return SshTarget.resolve(new LabSettings.Ssh("guest", 23, "re", "/key", "/hosts", config.toString()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            none                  | null
            plain                 | me@plain:22
            pve                   | root@pve.invalid:2222
            ann@pve:7             | ann@pve.invalid:7
            ann@corp@pve          | ann@corp@pve.invalid:2222
            127.0.0.2:7           | me@127.0.0.2:7
            [fd00::1]:7           | me@fd00::1:7
            [::1]                 | me@::1:22
            %r@%n-gate            | re@guest-gate:22
            ssh://ann@pve:7,plain | me@plain:22 through ann@pve.invalid:7
            inner                 | me@inner:22 through root@pve.invalid:2222
            inner,a,b             | me@b:22 through me@a:22 through me@inner:22 through root@pve.invalid:2222
            plain,inner           | me@inner:22 through me@plain:22
            plain,piped           | me@piped:22 through me@plain:22
            """)
    void aProxyJumpMeansWhatItDoesToSsh(String jumps, String route) throws IOException {
        assertThat(String.valueOf(guestWith(jumps).jump())).isEqualTo(route);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ping        | goes in a loop: ping through pong through ping
            guest,plain | goes in a loop
            self        | loop
            endless     | more than 10 hops
            piped       | of piped has a ProxyCommand
            """)
    void whatCannotBeFollowedIsRefused(String jumps, String words) {
        assertFault(LASTING, () -> guestWith(jumps), words);
    }

    @Test
    void theGuestsKeysAreNotTheJumpHosts() throws IOException {
        SshTarget jump = guestWith("pve").jump();
        assertThat(jump.identities()).isNotEmpty().doesNotContain(Path.of("/key"));
        assertThat(jump.knownHosts()).isNotEmpty().doesNotContain(Path.of("/hosts"));
    }

    @Test
    void oneAddressBehindTwoJumpHostsIsTwoGuests() throws IOException {
        assertThat(guestWith("pve").address())
                .isEqualTo(guestWith("ann@pve").address())
                .isNotEqualTo(guestWith("plain").address());
    }
}
