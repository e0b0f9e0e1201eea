package dev.culprit.bench.speed;

import dev.culprit.app.simulation.Cluster;
import dev.culprit.app.simulation.Logging;
import dev.culprit.app.simulation.Noise;
import dev.culprit.app.simulation.Plan;
import dev.culprit.app.simulation.Planner;
import dev.culprit.app.simulation.SimulatedLine;
import dev.culprit.app.simulation.Simulation;
import dev.culprit.parse.Event;
import dev.culprit.parse.Grammar;
import dev.culprit.parse.Parser;
import dev.culprit.rule.Rule;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A file that contenders read: varied syslog noise, in which every thousandth line comes from a simulated cluster and
 * is an event. Messages of several lines are left out, since a stateless filter could not count them.
 */
record Input(Path file, long lines) {
    static final int LINES_PER_HIT = 1000;

    private static final Cluster CLUSTER = new Cluster(1024, 1);
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

    /** {@code lines} is a multiple of {@link #LINES_PER_HIT}. */
    static void write(Path file, long lines, Noise noise, Grammar grammar) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        Syslog syslog = new Syslog();
        List<String> hosts =
                IntStream.range(0, CLUSTER.nodes()).mapToObj(CLUSTER::name).toList();
        Instant previous = START;
        try (Writer out = Files.newBufferedWriter(file)) {
            for (SimulatedLine hit : hits((int) (lines / LINES_PER_HIT), grammar)) {
                Duration step = Duration.between(previous, hit.time()).dividedBy(LINES_PER_HIT);
                Instant time = previous;
                for (int i = 1; i < LINES_PER_HIT; i++) {
                    time = time.plus(step);
                    out.write(syslog.line(time, hosts.get(random.nextInt(hosts.size())), noise.next()) + "\n");
                }
                out.write(hit.text() + "\n");
                previous = hit.time();
            }
        }
    }

    private static List<SimulatedLine> hits(int count, Grammar grammar) {
        // This cluster prints a few thousand events a day.
        Duration span = Duration.ofDays(1 + count / 1500);
        Plan plan = new Planner(1, CLUSTER, span)
                .nodeFaults((int) span.toDays() / 2)
                .usualLookalikes()
                .plan(START, Logging.USUAL.withNoise(0, 0).withDelivery(0, 0));
        List<SimulatedLine> hits = new ArrayList<>();
        Simulation.run(plan, line -> {
            if (hits.size() < count && isWholeMessage(line, grammar)) {
                hits.add(line);
            }
        });
        return hits;
    }

    private static boolean isWholeMessage(SimulatedLine line, Grammar grammar) {
        List<Event> events = Parser.eventsIn(line.text(), grammar, line.time());
        Rule rule = events.size() == 1 ? grammar.rules().get(events.get(0).rule()) : null;
        return rule != null && rule.forms().count() == 1;
    }
}
