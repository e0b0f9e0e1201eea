package dev.culprit.bench.harness;

import java.util.Collection;
import java.util.Collections;
import java.util.Locale;

/** Medians, and Markdown tables of them. */
public final class Figures {
    private Figures() {}

    /** NaN if there are no values. */
    public static double median(Collection<? extends Number> values) {
        double[] sorted =
                values.stream().mapToDouble(Number::doubleValue).sorted().toArray();
        return sorted.length == 0 ? Double.NaN : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    public static String decimal(double value, int places) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%." + places + "f", value);
    }

    /** The least and the greatest. */
    public static String range(Collection<Double> values, int places) {
        return decimal(Collections.min(values), places) + " to " + decimal(Collections.max(values), places);
    }

    public static void printHeader(String... titles) {
        System.out.println();
        printRow(titles);
        System.out.println("|" + "---|".repeat(titles.length));
    }

    public static void printRow(String... cells) {
        System.out.println("| " + String.join(" | ", cells) + " |");
    }
}
