package dev.culprit.base;

/** Gives a stage its stores, by name. */
public interface Stores {
    /** For {@code scan}: plain maps that last as long as the stage. */
    Stores IN_MEMORY = new Stores() {
        @Override
        public <V> Store<V> open(String name, Class<V> type) {
            return new MapStore<>();
        }
    };

    <V> Store<V> open(String name, Class<V> type);

    /** For many values that are seldom read: it may take less memory, and longer over each read. */
    default <V> Store<V> openLarge(String name, Class<V> type) {
        return open(name, type);
    }
}
