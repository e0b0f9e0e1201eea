package dev.culprit.it.deploy;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.culprit.base.Text;
import dev.culprit.it.Running;
import dev.culprit.it.Served;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real subnet manager on a simulated fabric of 32 nodes, with rsyslog following its log. */
@Tag("programs")
class OpenSmIT {
    private static final Path NET = Path.of("src/test/resources/ibsim-32.net").toAbsolutePath();

    private final String socket = "IBSIM_SOCKNAME=" + UUID.randomUUID();

    @TempDir
    Path folder;

    @Test
    void namesAnUnpluggedNodeAndThenAnUnpluggedSwitch() throws Exception {
        new Running(folder, "mkfifo", "console").output();
        Path fabric = Files.copy(
                Running.SCENARIOS.resolve("switch-lost/ibnetdiscover.txt"), folder.resolve("ibnetdiscover.txt"));
        try (Running ibsim = new Running(folder, "env", socket, "sh", "-c", "exec ibsim -s \"$0\" <>console", NET);
                Served served = Served.start(folder, "--fabric", fabric);
                Shipper shipper = Shipper.start(Shipper.Kind.RSYSLOG, folder, served.servers());
                Running opensm = onFabric("opensm", "-d2", "-f", shipper.log("opensm.log"))) {
            await().atMost(Running.PATIENCE)
                    .untilAsserted(() -> assertThat(Text.read(shipper.log("opensm.log")))
                            .as(() -> ibsim.err() + opensm.err())
                            .contains("SUBNET UP"));
            Files.writeString(fabric, onFabric("ibnetdiscover").output());

            type("Unlink \"f24 mlx5_0\"");
            served.awaitFiring("suspect node/f24");

            type("Unlink \"leaf2\"");
            served.awaitFiring("suspect node/f24", "outage switch/leaf2");

            type("ReLink \"leaf2\"");
            await().atMost(Running.PATIENCE)
                    .untilAsserted(() -> assertThat(served.firing()).containsExactly("suspect node/f24"));
        }
    }

    private Running onFabric(Object... command) throws IOException {
        return new Running(
                folder,
                Stream.concat(
                                Stream.of(
                                        "env",
                                        socket,
                                        "SIM_HOST=f01 mlx5_0",
                                        "OSM_CACHE_DIR=" + folder,
                                        "OSM_TMP_DIR=" + folder,
                                        "ibsim-run"),
                                Stream.of(command))
                        .toArray());
    }

    private void type(String command) throws IOException {
        Files.writeString(folder.resolve("console"), command + "\n", APPEND);
    }
}
