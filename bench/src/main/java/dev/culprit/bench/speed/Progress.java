package dev.culprit.bench.speed;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.kafka.clients.admin.Admin;

/** Times a Streams application in this JVM from outside, so that start-up and the rebalance are left out. */
final class Progress {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private Progress() {}

    /** From when a consumer first takes records of the topic until the group has committed them all. */
    static Duration time(Topic topic, String group)
            throws JMException, ExecutionException, InterruptedException, TimeoutException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        try (Admin admin = topic.admin()) {
            long records = topic.records(admin);
            while (!isBeingConsumed(topic, group)) {
                pause(2, deadline, group);
            }
            long start = System.nanoTime();
            while (committed(admin, topic, group) < records) {
                pause(20, deadline, group);
            }
            return Duration.ofNanos(System.nanoTime() - start);
        }
    }

    private static boolean isBeingConsumed(Topic topic, String group) throws JMException {
        MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
        // Kafka makes a topic's bean when it hands over the first fetched records.
        ObjectName pattern = new ObjectName(
                "kafka.consumer:type=consumer-fetch-manager-metrics,client-id=" + group + "*,topic=" + topic.name());
        return !beans.queryNames(pattern, null).isEmpty();
    }

    private static long committed(Admin admin, Topic topic, String group)
            throws ExecutionException, InterruptedException {
        return admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get().entrySet().stream()
                .filter(entry -> entry.getKey().topic().equals(topic.name()) && entry.getValue() != null)
                .mapToLong(entry -> entry.getValue().offset())
                .sum();
    }

    private static void pause(long millis, long deadline, String group) throws InterruptedException, TimeoutException {
        if (System.nanoTime() - deadline > 0) {
            throw new TimeoutException(group + " did not read its input within " + PATIENCE.toMinutes() + " minutes");
        }
        Thread.sleep(millis);
    }
}
