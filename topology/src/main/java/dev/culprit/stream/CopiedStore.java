package dev.culprit.stream;

import dev.culprit.base.MapStore;
import dev.culprit.base.Store;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes through to another store, and reads from a copy in the heap, so that nothing is decoded twice. */
final class CopiedStore<V> implements Store<V> {
    private final Store<V> original;
    private final Store<V> copy = new MapStore<>();

    CopiedStore(Store<V> original) {
        this.original = original;
        original.forEach(copy::put);
    }

    @Override
    public @Nullable V get(String key) {
        return copy.get(key);
    }

    @Override
    public void put(String key, V value) {
        copy.put(key, value);
        original.put(key, value);
    }

    @Override
    public void remove(String key) {
        copy.remove(key);
        original.remove(key);
    }

    @Override
    public Map<String, V> all() {
        return copy.all();
    }
}
