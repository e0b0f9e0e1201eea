package dev.culprit.bench.speed;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;

/** The limit: it fetches and decompresses, looks at no byte, and commits nothing. */
final class BareConsumer {
    private BareConsumer() {}

    static Result run(Topic input, Shape shape, int threads) throws ExecutionException, InterruptedException {
        Stopwatch watch = new Stopwatch();
        LongAdder lines = new LongAdder();
        List<Callable<Object>> readers = IntStream.range(0, threads)
                .mapToObj(thread -> Executors.callable(() -> input.read(share(input, thread, threads), records -> {
                    watch.note();
                    lines.add((long) records.count() * shape.linesPerRecord);
                })))
                .toList();
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            for (Future<Object> reader : pool.invokeAll(readers)) {
                reader.get();
            }
        } finally {
            pool.shutdown();
        }
        return new Result(watch.take(), Result.lines(lines.sum()));
    }

    private static List<TopicPartition> share(Topic input, int thread, int threads) {
        return input.partitions().stream()
                .filter(partition -> partition.partition() % threads == thread)
                .toList();
    }
}
