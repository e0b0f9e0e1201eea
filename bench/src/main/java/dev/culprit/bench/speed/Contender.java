package dev.culprit.bench.speed;

import java.util.Map;
import java.util.concurrent.Callable;

/**
 * One way to read an input. Each call of {@code run} reads all of it afresh.
 *
 * @param expected what it must find in these {@code lines}
 */
record Contender(String name, long lines, Map<String, Long> expected, Callable<Result> run) {}
