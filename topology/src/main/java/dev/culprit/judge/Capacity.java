package dev.culprit.judge;

/** How many rows of each kind the judge keeps. */
record Capacity(int windows, int facts) {
    static final Capacity UNLIMITED = new Capacity(Integer.MAX_VALUE, Integer.MAX_VALUE);

    private static final int MOST = 1_000_000;
    private static final long HEAP_PER_WINDOW = 5_000;
    private static final long HEAP_PER_FACT = 1_600;

    /** A window and what is made of it take about 1.6 kB, and a fact 0.6 kB, so both kinds fill 70% of the heap at most. */
    static Capacity of(long heapBytes) {
        return new Capacity(
                (int) Math.min(MOST, heapBytes / HEAP_PER_WINDOW), (int) Math.min(MOST, heapBytes / HEAP_PER_FACT));
    }
}
