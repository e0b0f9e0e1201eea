package dev.culprit.it.trials;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.culprit.it.Feed;
import dev.culprit.it.MockReceiver;
import dev.culprit.it.Running;
import dev.culprit.it.Served;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FloodIT {
    @TempDir
    Path folder;

    @Test
    @Tag("programs")
    void twoHundredThousandMadeUpNames() throws Exception {
        flood(200_000, 2_000, "-Xmx256m");
    }

    @Test
    @Tag("long")
    void aMillionMadeUpNamesAndACrashOfTwentyThousandNodes() throws Exception {
        flood(1_000_000, 20_000, "-Xmx512m");
    }

    private void flood(int names, int crashed, String heap) throws Exception {
        Feed feed = new Feed();
        for (int at = 0; at < names / 2; at++) {
            feed.error(Duration.ofMinutes(30).minusMillis(at), "login1", "x" + at, "y" + at, "");
            if (at % 1000 == 0) {
                feed.line(
                        Duration.ofMinutes(30),
                        "login1",
                        "app[7]: sched: Allocate JobId=%d NodeList=z%1$d-[1-199999] #CPUs=1 Partition=batch"
                                .formatted(at));
            }
        }
        feed.line(
                Duration.ofHours(9),
                "ctl",
                "slurmctld[9]: sched: Allocate JobId=7 NodeList=n[0-%d] #CPUs=1 Partition=batch"
                        .formatted(crashed - 1));
        for (int at = 0; at < 8 * crashed; at++) {
            feed.error(
                    Duration.ofHours(5).minusMillis(at / 50),
                    "n" + at / 8,
                    "n" + (at / 8 + 1 + 97 * (at % 8)) % crashed,
                    "");
        }
        feed.offender("f24", Duration.ofMinutes(1));

        try (Kafka kafka = new Kafka(folder, 1);
                MockReceiver pager = new MockReceiver();
                Served served = Served.ready(new Running(
                        folder,
                        "env",
                        "JAVA_OPTS=" + heap,
                        Running.ROOT.resolve("culprit"),
                        "serve",
                        "--http-port",
                        0,
                        "--bootstrap-servers",
                        kafka.servers(),
                        "--config",
                        Files.writeString(folder.resolve("culprit.yaml"), pager.pagerDutySettings())))) {
            Instant start = Instant.now();
            feed.send(kafka.servers());
            await().atMost(Duration.ofMinutes(5))
                    .pollInterval(Duration.ofSeconds(2))
                    .until(() ->
                            !served.process().isAlive() || (!pager.pagerDuty().isEmpty() && hasCaughtUp(served)));

            assertThat(served.process().isAlive()).as(served.process()::err).isTrue();
            assertThat(pager.pagerDuty()).containsExactly("trigger default/node/f24");
            assertThat(served.get("/metrics").body()).containsPattern("culprit_overflow_total [1-9]");
            assertThat(served.firing()).hasSizeLessThan(10).contains("notice job/from-login1");
            assertThat(served.get("/api/alerts").body()).hasSizeLessThan(100_000);
            System.out.println(names + " names, " + heap + ": " + served.firing() + " after "
                    + Duration.between(start, Instant.now()).toSeconds() + " s");
        }
    }

    private static boolean hasCaughtUp(Served served) throws IOException, InterruptedException {
        return served.get("/metrics")
                        .body()
                        .lines()
                        .filter(line -> line.matches("culprit_lag_records.* 0\\.0"))
                        .count()
                == 2;
    }
}
