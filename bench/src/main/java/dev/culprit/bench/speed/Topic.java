package dev.culprit.bench.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A topic on the benchmark's own broker. */
record Topic(String servers, String name, int partitionCount) {
    static final int PARTITIONS = 4;

    /** What the peers read with: large fetches, as anyone who cared for speed would set. */
    static final Map<String, String> TUNED_FETCHES = Map.of(
            "max.poll.records", "20000",
            "max.partition.fetch.bytes", Integer.toString(4 << 20),
            "receive.buffer.bytes", "-1",
            "fetch.max.wait.ms", "100",
            "isolation.level", "read_committed");

    private static final String PASSING = "run-";

    /** A name or prefix for topics that {@link #deletePassing} removes. */
    static String passingName() {
        return PASSING + UUID.randomUUID();
    }

    static void deletePassing(String servers) throws ExecutionException, InterruptedException {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", servers))) {
            admin.deleteTopics(admin.listTopics().names().get().stream()
                            .filter(name -> name.startsWith(PASSING))
                            .toList())
                    .all()
                    .get();
        }
    }

    Topic create() throws ExecutionException, InterruptedException {
        try (Admin admin = admin()) {
            admin.createTopics(List.of(new NewTopic(name, partitionCount, (short) 1)))
                    .all()
                    .get();
        }
        return this;
    }

    Admin admin() {
        return Admin.create(Map.of("bootstrap.servers", servers));
    }

    List<TopicPartition> partitions() {
        return IntStream.range(0, partitionCount)
                .mapToObj(at -> new TopicPartition(name, at))
                .toList();
    }

    long records(Admin admin) throws ExecutionException, InterruptedException {
        return admin
                .listOffsets(partitions().stream().collect(Collectors.toMap(each -> each, each -> OffsetSpec.latest())))
                .all()
                .get()
                .values()
                .stream()
                .mapToLong(end -> end.offset())
                .sum();
    }

    /** It sends lz4 batches, unless {@code more} says otherwise. */
    KafkaProducer<byte[], byte[]> producer(Map<String, Object> more) {
        Map<String, Object> config =
                new HashMap<>(Map.of("bootstrap.servers", servers, "compression.type", "lz4", "batch.size", 256 << 10));
        config.put("linger.ms", 200);
        // With more, a first batch that beats the new topic's leader is overtaken and never gets in.
        config.put("max.in.flight.requests.per.connection", 1);
        config.putAll(more);
        return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Deals the input's lines over the partitions, without keys. */
    @SuppressWarnings("FutureReturnValueIgnored") // A lost record shows in the bare consumer's count.
    void fill(Input input, Shape shape) throws IOException {
        try (KafkaProducer<byte[], byte[]> producer = producer(Map.of());
                BufferedReader reader = Files.newBufferedReader(input.file())) {
            for (long record = 0; record < input.lines() / shape.linesPerRecord; record++) {
                StringJoiner value = new StringJoiner("\n");
                for (int line = 0; line < shape.linesPerRecord; line++) {
                    value.add(shape.wrap(reader.readLine(), record));
                }
                producer.send(new ProducerRecord<>(
                        name,
                        (int) (record % partitionCount),
                        null,
                        value.toString().getBytes(UTF_8)));
            }
        }
    }

    /** Reads all that is committed in these partitions. */
    void read(List<TopicPartition> partitions, Consumer<ConsumerRecords<byte[], byte[]>> action) {
        Map<String, Object> config = new HashMap<>(TUNED_FETCHES);
        config.put("bootstrap.servers", servers);
        try (KafkaConsumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                ConsumerRecords<byte[], byte[]> records = consumer.poll(Duration.ofMillis(100));
                if (!records.isEmpty()) {
                    action.accept(records);
                }
            }
        }
    }

    /** How many events of each rule a peer wrote here. */
    Map<String, Long> eventsByRule() {
        Map<String, Long> events = new HashMap<>();
        read(partitions(), records -> records.forEach(record -> Events.count(record.value(), events)));
        return events;
    }
}
