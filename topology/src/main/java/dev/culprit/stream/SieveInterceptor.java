package dev.culprit.stream;

import static java.util.Objects.requireNonNull;

import dev.culprit.line.Bytes;
import dev.culprit.line.SourceKind;
import dev.culprit.parse.Chunk;
import dev.culprit.parse.Sieve;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Drops noise inside the consumer, before Streams spends anything on it. It keeps records as {@link Sieve#keep} keeps
 * lines, so the parser finds the same events with it as without. A batch's last record is always kept, which lets the
 * committed offset advance.
 */
public final class SieveInterceptor implements ConsumerInterceptor<byte[], byte[]> {
    /** The consumer setting that carries a {@link Setup}. */
    static final String SETUP = "culprit.sieve";

    private static final int SAMPLE = 16;

    record Setup(Sieve sieve, Pattern topics, Tally tally) {}

    private @Nullable Setup setup;

    @Override
    public void configure(Map<String, ?> settings) {
        setup = (Setup) settings.get(SETUP);
    }

    @Override
    public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> records) {
        Setup own = requireNonNull(setup);
        Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> kept = new HashMap<>();
        for (TopicPartition partition : records.partitions()) {
            List<ConsumerRecord<byte[], byte[]>> batch = records.records(partition);
            if (own.topics.matcher(partition.topic()).matches()) {
                count(batch, own.tally);
                batch = keep(batch, own.sieve);
            }
            kept.put(partition, batch);
        }
        return new ConsumerRecords<>(kept, records.nextOffsets());
    }

    private static void count(List<ConsumerRecord<byte[], byte[]>> batch, Tally tally) {
        tally.records(batch.size());
        long lines = 0;
        int step = 1 + batch.size() / SAMPLE;
        for (int at = 0; at < batch.size(); at++) {
            ConsumerRecord<byte[], byte[]> record = batch.get(at);
            byte[] value = record.value();
            for (int end = 0; value != null && end < value.length; lines++) {
                end = Bytes.lineEnd(value, end, value.length) + 1;
            }
            if (value != null && at % step == 0) {
                tally.heard(
                        SourceKind.of(value, LinesWiring.header(record.headers(), Topics.SOURCE_HEADER)),
                        record.timestamp());
            }
        }
        tally.lines(lines);
    }

    private static List<ConsumerRecord<byte[], byte[]>> keep(List<ConsumerRecord<byte[], byte[]>> batch, Sieve sieve) {
        List<ConsumerRecord<byte[], byte[]>> kept = new ArrayList<>();
        int at = 0;
        while (at < batch.size()) {
            int hit = nextHit(batch, at, sieve);
            for (int left = Sieve.AFTER; left > 0 && at < hit; left--) {
                left = endsPassage(batch.get(at)) ? 0 : left;
                kept.add(batch.get(at++));
            }
            int lead = hit;
            while (lead > Math.max(at, hit - Sieve.BEFORE) && (lead == batch.size() || !endsPassage(batch.get(lead)))) {
                lead--;
            }
            at = Math.min(batch.size(), hit + 1);
            kept.addAll(batch.subList(lead, at));
        }
        return kept;
    }

    private static int nextHit(List<ConsumerRecord<byte[], byte[]>> batch, int from, Sieve sieve) {
        int size = batch.size();
        for (int at = from; at < size; at++) {
            byte[] value = batch.get(at).value();
            if (Chunk.flaw(value) != null || sieve.find(value, 0, value.length) >= 0) {
                return at;
            }
        }
        return size;
    }

    private static boolean endsPassage(ConsumerRecord<byte[], byte[]> record) {
        return record.value() != null && Bytes.endsPassage(record.value(), 0, record.value().length);
    }

    @Override
    public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

    @Override
    public void close() {}
}
