package dev.culprit.bench.speed;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Writes lines in rsyslog's file format, fast enough to make gigabytes. */
final class Syslog {
    private long second = Long.MIN_VALUE;
    private String stamp = "";

    String line(Instant time, String host, String message) {
        if (time.getEpochSecond() != second) {
            second = time.getEpochSecond();
            stamp = time.truncatedTo(ChronoUnit.SECONDS).toString().replace('Z', '.');
        }
        return stamp + Integer.toString(1_000_000 + time.getNano() / 1000).substring(1) + "+00:00 " + host + " "
                + message;
    }
}
