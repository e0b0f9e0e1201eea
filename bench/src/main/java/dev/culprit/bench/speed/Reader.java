package dev.culprit.bench.speed;

import dev.culprit.bench.speed.KeywordFilter.Guard;
import java.io.File;
import java.nio.file.Path;

/** The live contenders. */
enum Reader {
    CULPRIT("**culprit**"),
    DSL_CONTAINS("Streams DSL, `contains` guards"),
    FLINK_CONTAINS("Flink, `contains` guards"),
    DSL_SIEVE("Streams DSL, culprit's sieve as its guard"),
    FLINK_SIEVE("Flink, culprit's sieve as its guard"),
    BARE("Bare consumer, one thread"),
    BARE_THREADS("Bare consumers, as many threads as culprit");

    final String title;

    Reader(String title) {
        this.title = title;
    }

    /** Too slow to be given the whole input. */
    boolean needsSample() {
        return this == DSL_CONTAINS || this == FLINK_CONTAINS;
    }

    String classPath() {
        String shared = System.getProperty("java.class.path");
        return this == FLINK_CONTAINS || this == FLINK_SIEVE
                ? System.getProperty("flink.client") + File.pathSeparator + shared
                : shared;
    }

    boolean findsEvents() {
        return this != BARE && this != BARE_THREADS;
    }

    Result read(Topic input, Shape shape, int threads, Path state) throws Exception {
        return switch (this) {
            case CULPRIT -> LiveProduct.run(input, threads, state);
            case DSL_CONTAINS -> DslFilter.run(input, new KeywordFilter(Guard.CONTAINS, Lab.GRAMMAR), threads, state);
            case DSL_SIEVE -> DslFilter.run(input, new KeywordFilter(Guard.SIEVE, Lab.GRAMMAR), threads, state);
            case FLINK_CONTAINS -> FlinkFilter.run(input, Guard.CONTAINS, threads);
            case FLINK_SIEVE -> FlinkFilter.run(input, Guard.SIEVE, threads);
            case BARE -> BareConsumer.run(input, shape, 1);
            case BARE_THREADS -> BareConsumer.run(input, shape, threads);
        };
    }
}
