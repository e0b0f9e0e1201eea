package dev.culprit.it.trials;

import static org.assertj.core.api.Assertions.assertThat;

import dev.culprit.it.Running;
import dev.culprit.it.Served;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SIGKILL at random moments, while lines are being judged and while the service is starting. */
class CrashIT {
    private static final Duration READY_WITHIN = Duration.ofSeconds(60);

    @TempDir
    Path folder;

    @Test
    @Tag("programs")
    void twoKillsWithTheEmbeddedBroker() throws Exception {
        kills(2, "--kafka-port", Kafka.freePorts(1).get(0));
    }

    @Test
    @Tag("long")
    void tenKillsWithTheEmbeddedBroker() throws Exception {
        kills(10, "--kafka-port", Kafka.freePorts(1).get(0));
    }

    @Test
    @Tag("long")
    void tenKillsWithAnOutsideBroker() throws Exception {
        try (Kafka kafka = new Kafka(folder, 1)) {
            kills(10, "--bootstrap-servers", kafka.servers());
        }
    }

    private void kills(int kills, String flag, Object value) throws Exception {
        Random random = new Random(kills);
        Duration slowest = Duration.ZERO;
        try (Month month = new Month(folder, Duration.ofDays(30), "notify.max-age: 40d\n")) {
            for (int life = 1; life <= kills + 1; life++) {
                Instant start = Instant.now();
                try (Running process =
                        Running.culprit(folder, "serve", "--http-port", 0, "--config", month.config, flag, value)) {
                    if (life % 4 == 0) {
                        Thread.sleep(random.nextInt(5_000));
                        continue;
                    }
                    Served served = Served.ready(process);
                    slowest = Collections.max(List.of(slowest, Duration.between(start, Instant.now())));
                    month.sendUpTo(life / (kills + 1.0), served.servers());
                    if (life <= kills) {
                        // Every other life lasts into the wait before a page.
                        Thread.sleep(random.nextInt(life % 2 == 0 ? 9_000 : 1_500));
                    } else {
                        month.awaitSamePages(served);
                        month.awaitPagedOnce(Instant.MIN);
                    }
                }
            }
        }
        System.out.println(kills + " kills, " + flag + ": slowest start " + slowest.toSeconds() + " s");
        assertThat(slowest).isLessThan(READY_WITHIN);
    }
}
