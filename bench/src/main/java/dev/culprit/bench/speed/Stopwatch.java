package dev.culprit.bench.speed;

import java.time.Duration;
import java.util.concurrent.atomic.LongAccumulator;

/** The time from the first call of {@link #note} to the last, on any thread. */
final class Stopwatch {
    private final LongAccumulator first = new LongAccumulator(Math::min, Long.MAX_VALUE);
    private final LongAccumulator last = new LongAccumulator(Math::max, Long.MIN_VALUE);

    void note() {
        long now = System.nanoTime();
        first.accumulate(now);
        last.accumulate(now);
    }

    /** Also starts afresh. */
    Duration take() {
        return Duration.ofNanos(last.getThenReset() - first.getThenReset());
    }
}
