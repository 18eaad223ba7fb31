package sots.replayd.docker;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.testcontainers.containers.BindMode;
import org.testcontainers.containers.Container.ExecResult;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.ImageFromDockerfile;
import sots.replayd.Tools;

/** The images of docker/, built from the packaged archive. */
@Timeout(900)
class ImagesIT {
    private static final String SEED = "/opt/replayd/samples/turn1.sav";
    private static final String BASE = System.getenv("REPLAYD_BASE_IMAGE");

    @Test
    void aChainIsRecordedAndVerifiedAcrossTheImages() throws Exception {
        Tools.skipUnless(
                BASE != null && System.getenv("DOCKER_HOST") != null,
                "DOCKER_HOST and REPLAYD_BASE_IMAGE do not name a Docker engine and a base image");
        try (Network network = Network.newNetwork();
                GenericContainer<?> lab = container("lab", network);
                GenericContainer<?> daemon = container("daemon", network)) {
            lab.start();
            daemon.withVolumesFrom(lab, BindMode.READ_ONLY).start();
            assertThat(run(daemon, "id -u")).isEqualTo("8140");

            // The client is in the other container, so the API is reached across the network too.
            String replayd =
                    "REPLAYD_URL=http://daemon:8140 REPLAYD_TOKEN=" + run(daemon, "cat /data/token") + " replayd ";
            assertThat(run(lab, replayd + "calibrate --unattended --seed " + SEED))
                    .contains("CALIBRATED");
            assertThat(run(lab, replayd + "doctor")).contains("The lab is ready.");
            assertThat(run(lab, replayd + "record main --turns 3 --seed " + SEED))
                    .contains("RECORDED");
            assertThat(run(lab, replayd + "verify main")).contains("MATCH");
            assertThat(run(lab, "cp " + SEED + " /tmp/Zoë.sav && LC_ALL=C replayd checksum /tmp/Zoë.sav"))
                    .contains("PROVED");
        }
    }

    private static GenericContainer<?> container(String target, Network network) {
        ImageFromDockerfile image = new ImageFromDockerfile()
                .withFileFromPath("Dockerfile", Path.of("docker/Dockerfile"))
                .withFileFromPath("target/replayd.tar.gz", Path.of("target/replayd.tar.gz"))
                .withBuildArg("BASE", BASE)
                .withTarget(target);
        return new GenericContainer<>(image)
                .withNetwork(network)
                .withNetworkAliases(target)
                .waitingFor(Wait.forHealthcheck().withStartupTimeout(Duration.ofMinutes(3)));
    }

    private static String run(GenericContainer<?> container, String command) throws Exception {
        ExecResult result = container.execInContainer("sh", "-c", command);
        assertThat(result.getExitCode())
                .as("%s%s", result.getStdout(), result.getStderr())
                .isZero();
        return result.getStdout().strip();
    }
}
