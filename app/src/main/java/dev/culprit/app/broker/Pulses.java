package dev.culprit.app.broker;

import static java.util.Objects.requireNonNull;

import dev.culprit.app.board.Pulse;
import dev.culprit.stream.Topics;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Asks the brokers for the {@link Pulse}. */
public record Pulses(Brokers brokers, Topics topics) {
    public Pulse take() throws InterruptedException, ExecutionException {
        Admin admin = brokers.admin();
        Pattern inputs = topics.inputPattern();
        List<String> names = admin.listTopics().names().get().stream()
                .filter(name -> inputs.matcher(name).matches() || name.equals(topics.evidence()))
                .toList();
        List<TopicPartition> partitions = admin.describeTopics(names).allTopicNames().get().values().stream()
                .flatMap(topic ->
                        topic.partitions().stream().map(info -> new TopicPartition(topic.name(), info.partition())))
                .toList();
        Map<TopicPartition, OffsetAndMetadata> done = admin.listConsumerGroupOffsets(topics.prefix())
                .partitionsToOffsetAndMetadata()
                .get();
        var starts = offsets(partitions, OffsetSpec.earliest());
        Map<Boolean, Long> behind = offsets(partitions, OffsetSpec.latest()).entrySet().stream()
                .collect(Collectors.partitioningBy(
                        end -> end.getKey().topic().equals(topics.evidence()), Collectors.summingLong(end -> {
                            OffsetAndMetadata committed = done.get(end.getKey());
                            long start =
                                    requireNonNull(starts.get(end.getKey())).offset();
                            return Math.max(
                                    0,
                                    end.getValue().offset()
                                            - Math.max(start, committed == null ? 0 : committed.offset()));
                        })));
        Instant newest = offsets(partitions, OffsetSpec.maxTimestamp()).entrySet().stream()
                .filter(last -> !last.getKey().topic().equals(topics.evidence())
                        && last.getValue().timestamp() >= 0)
                .map(last -> Instant.ofEpochMilli(last.getValue().timestamp()))
                .max(Comparator.naturalOrder())
                .orElse(null);
        return new Pulse(newest, behind.getOrDefault(false, 0L), behind.getOrDefault(true, 0L));
    }

    private Map<TopicPartition, ListOffsetsResultInfo> offsets(List<TopicPartition> partitions, OffsetSpec which)
            throws InterruptedException, ExecutionException {
        return brokers.admin()
                .listOffsets(partitions.stream().collect(Collectors.toMap(partition -> partition, partition -> which)))
                .all()
                .get();
    }
}
