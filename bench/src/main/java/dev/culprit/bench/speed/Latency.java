package dev.culprit.bench.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.culprit.app.simulation.Noise;
import dev.culprit.bench.harness.Figures;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * The time from sending an error line to reading its committed alert, amid 200,000 records of noise a second. Ten times
 * the lines come ten to a record. The first seconds, in which the service is still being compiled, are not counted.
 */
record Latency(Lab lab) {
    private static final int RECORDS_PER_SECOND = 200_000;
    private static final int RECORDS_PER_BURST = 1_000;
    /** Not a divisor of any interval in the service, so that probes meet each at every phase. */
    private static final int BURSTS_PER_PROBE = 13;

    private static final Duration WARM_UP = Duration.ofSeconds(8);
    private static final Duration SPAN_PER_RUN = Duration.ofSeconds(7);

    @SuppressWarnings("FutureReturnValueIgnored") // The broker is in this JVM, and the producer retries.
    void run(int linesPerRecord) throws Exception {
        List<byte[]> noise = noise(linesPerRecord);
        long spanNanos = WARM_UP.plus(SPAN_PER_RUN.multipliedBy(lab.runs())).toNanos();
        long burstNanos = 1_000_000_000L * RECORDS_PER_BURST / RECORDS_PER_SECOND;
        Map<String, Long> sentNanos = new LinkedHashMap<>();
        try (Served served = new Served(lab, "1g", List.of());
                KafkaProducer<byte[], byte[]> producer = served.lines().producer(Map.of("linger.ms", 5))) {
            long start = System.nanoTime();
            int records = 0;
            for (long burst = 0; burst * burstNanos < spanNanos; burst++) {
                LockSupport.parkNanos(start + burst * burstNanos - System.nanoTime());
                for (int left = RECORDS_PER_BURST; left > 0; left--, records++) {
                    producer.send(new ProducerRecord<>(
                            served.lines().name(),
                            records % Topic.PARTITIONS,
                            null,
                            noise.get(records % noise.size())));
                }
                if (burst % BURSTS_PER_PROBE == 0) {
                    sentNanos.put(served.probe(producer), System.nanoTime());
                }
            }
            double rate = 1e9 * records * linesPerRecord / (System.nanoTime() - start);
            List<Double> seconds = new ArrayList<>();
            for (Map.Entry<String, Long> probe : sentNanos.entrySet()) {
                long alerted = served.awaitAlerts(List.of(probe.getKey()));
                if (probe.getValue() - start > WARM_UP.toNanos()) {
                    seconds.add((alerted - probe.getValue()) / 1e9);
                }
            }
            print(rate, seconds.stream().sorted().toList());
        }
    }

    /** Near misses that are events would add alerts of their own, as they do in a cluster. */
    private List<byte[]> noise(int linesPerRecord) throws Exception {
        Noise noise = lab.noise().open();
        Syslog syslog = new Syslog();
        List<byte[]> records = new ArrayList<>();
        while (records.size() < RECORDS_PER_SECOND / linesPerRecord) {
            StringJoiner lines = new StringJoiner("\n");
            for (int line = 0; line < linesPerRecord; line++) {
                lines.add(syslog.line(Instant.now(), Storm.CLUSTER.name(records.size() % 1024), noise.next()));
            }
            records.add(lines.toString().getBytes(UTF_8));
        }
        return records;
    }

    private static void print(double rate, List<Double> sorted) {
        Figures.printHeader("From a line to its alert", "Alerts", "Median, s", "p99, s", "Longest, s");
        Figures.printRow(
                String.format(Locale.ROOT, "At %,.0f lines/s", rate),
                Integer.toString(sorted.size()),
                Figures.decimal(Figures.median(sorted), 2),
                Figures.decimal(sorted.get((int) Math.ceil(0.99 * sorted.size()) - 1), 2),
                Figures.decimal(sorted.get(sorted.size() - 1), 2));
    }
}
