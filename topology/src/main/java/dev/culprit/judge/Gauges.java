package dev.culprit.judge;

/** What the judge reports about its own work. */
public interface Gauges {
    default void overflow(long rows) {}

    /** How many addresses in errors stand for no known node. */
    default void unresolved(int addresses) {}
}
