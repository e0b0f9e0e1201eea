package dev.culprit.bench.speed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.culprit.app.simulation.Noise;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** The lines between the events. Profile on the first, and publish figures from the second. */
enum NoiseSet {
    /** The simulator's own, which the sieve's list of everyday words was written against. */
    TUNING,
    /** Other programs' messages, which no choice in the product was based on. */
    HELD_OUT;

    private static final double NEAR_MISS_SHARE = 0.001;

    Noise open() throws IOException {
        return this == TUNING
                ? new Noise(1, NEAR_MISS_SHARE)
                : new Noise(1, NEAR_MISS_SHARE, templates("held-out.txt"), templates("held-out-near-misses.txt"));
    }

    private static List<String> templates(String name) throws IOException {
        try (InputStream in = requireNonNull(NoiseSet.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8).lines().toList();
        }
    }
}
