package dev.culprit.bench.speed;

import java.time.Duration;
import java.util.Map;

/** @param found how many events of each rule the contender found; for one that knows no rules, how many lines */
record Result(Duration time, Map<String, Long> found) {
    static Map<String, Long> lines(long count) {
        return Map.of("lines", count);
    }
}
