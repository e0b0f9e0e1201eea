package dev.culprit.bench.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.culprit.alert.Alert;
import dev.culprit.app.simulation.Cluster;
import dev.culprit.bench.harness.Figures;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * One job on 20,000 nodes crashes: eight ranks on each complain of eight peers, again and again for ten seconds. No two
 * lines are the same. They come one to a record, keyed by host, and all at once, to a service that has just started.
 */
record Storm(Lab lab) {
    static final Cluster CLUSTER = new Cluster(20_000, 8);

    private static final int LINES = 2_000_000;
    private static final Duration SPAN = Duration.ofSeconds(10);

    void run(int times) throws Exception {
        List<Double> seconds = new ArrayList<>();
        while (seconds.size() < lab.runs()) {
            seconds.add(once(LINES * times));
        }
        Figures.printHeader("Storm, 1 GB heap", "Seconds to one incident", "Fastest to slowest run");
        Figures.printRow(
                String.format(Locale.ROOT, "%,d error lines from %,d nodes", LINES * times, CLUSTER.nodes()),
                Figures.decimal(Figures.median(seconds), 1),
                Figures.range(seconds, 1));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The commit fails if a record did.
    private double once(int count) throws Exception {
        try (Served served = new Served(lab, "1g", List.of());
                KafkaProducer<byte[], byte[]> producer = served.lines()
                        .producer(Map.of("transactional.id", Topic.passingName(), "transaction.timeout.ms", 600_000))) {
            // The service sees nothing before the commit, so sending takes none of its time.
            producer.initTransactions();
            producer.beginTransaction();
            lines(
                    count,
                    Instant.now().minus(SPAN),
                    (host, line) -> producer.send(
                            new ProducerRecord<>(served.lines().name(), host.getBytes(UTF_8), line.getBytes(UTF_8))));
            List<String> probes = served.probeAll(producer);
            producer.flush();
            long start = System.nanoTime();
            producer.commitTransaction();
            long end = served.awaitAlerts(probes);
            // The probes' alerts and the storm's may come in two polls.
            served.await(() -> !served.firing().isEmpty());
            List<Alert> alerts = served.firing();
            if (alerts.size() != 1 || alerts.get(0).incidents() != 1) {
                throw new IllegalStateException("the storm is not one incident: "
                        + alerts.stream().limit(5).map(Alert::summary).toList());
            }
            return (end - start) / 1e9;
        }
    }

    /** Each line with its host. */
    static void lines(int count, Instant start, BiConsumer<String, String> out) {
        Syslog syslog = new Syslog();
        int nodes = CLUSTER.nodes();
        String all = "f[" + CLUSTER.name(0).substring(1) + "-" + nodes + "]";
        out.accept(
                "ctl1",
                syslog.line(
                        start.minus(Duration.ofHours(2)),
                        "ctl1",
                        "slurmctld[900]: sched: Allocate JobId=7001 NodeList=" + all + " #CPUs=1280000 Partition=all"));
        for (int at = 0; at < count; at++) {
            int node = at % nodes;
            int rank = at / nodes % CLUSTER.ports();
            String host = CLUSTER.name(node);
            String peer = CLUSTER.name((node + (1 << rank)) % nodes);
            // Odd ranks have lost their peer, and even ones have their queues flushed.
            int status = rank % 2 == 1 ? 12 : 5;
            String message = rank < CLUSTER.ports() / 2
                    ? openMpi(host, peer, at, status)
                    : host + ":" + (4000 + rank) + ":" + (4100 + rank) + " [" + rank
                            + "] transport/net_ib.cc:1295 NCCL WARN NET/IB: Got completion from peer " + peer + "<"
                            + (32_768 + at % 28_001) + "> with status=" + status + " opcode=0 len=" + at % 4099
                            + " vendor err 129 (Send) hca " + Cluster.device(rank);
            out.accept(host, syslog.line(start.plusNanos(SPAN.toNanos() / count * at), host, "app[4000]: " + message));
        }
    }

    static String openMpi(String host, String peer, int request, int status) {
        return "[[20265,1]," + request % 160_000 + "][btl_openib_component.c:3369:handle_wc] from " + host + " to: "
                + peer
                + " error polling LP CQ with status " + (status == 12 ? "RETRY EXCEEDED" : "WORK REQUEST FLUSHED")
                + " ERROR status number " + status + " for wr_id " + Integer.toHexString(request)
                + " opcode 1  vendor error 129 qp_idx 2";
    }
}
