package dev.culprit.bench.speed;

import dev.culprit.bench.harness.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;

/**
 * Runs contenders in turns, so that a busy spell on the machine hits them all, and prints their medians. One that finds
 * other events than it should stops the race.
 *
 * @param warmUps rounds that are checked but not timed
 */
record Race(int warmUps, int runs) {
    /** The first contender is the product. */
    void run(String input, List<Contender> contenders) throws Exception {
        List<List<Double>> rates = new ArrayList<>();
        contenders.forEach(contender -> rates.add(new ArrayList<>()));
        for (int round = -warmUps; round < runs; round++) {
            for (int at = 0; at < contenders.size(); at++) {
                double rate = millionsPerSecond(contenders.get(at));
                if (round >= 0) {
                    rates.get(at).add(rate);
                }
            }
        }
        Figures.printHeader(input, "Lines", "Seconds", "M lines/s", "Slowest to fastest run", "culprit ÷ this");
        for (int at = 0; at < contenders.size(); at++) {
            Contender contender = contenders.get(at);
            double rate = Figures.median(rates.get(at));
            Figures.printRow(
                    contender.name(),
                    String.format(Locale.ROOT, "%,d", contender.lines()),
                    Figures.decimal(contender.lines() / rate / 1e6, 2),
                    Figures.decimal(rate, rate < 0.1 ? 3 : 2),
                    Figures.range(rates.get(at), rate < 0.1 ? 3 : 2),
                    Figures.decimal(Figures.median(rates.get(0)) / rate, 2));
        }
    }

    private static double millionsPerSecond(Contender contender) throws Exception {
        Result result = contender.run().call();
        if (!result.found().equals(contender.expected())) {
            throw new IllegalStateException(contender.name() + " found " + new TreeMap<>(result.found())
                    + " in place of " + new TreeMap<>(contender.expected()));
        }
        System.err.printf(
                Locale.ROOT, "%s: %d ms%n", contender.name(), result.time().toMillis());
        return contender.lines() * 1e3 / result.time().toNanos();
    }
}
