package dev.culprit.base;

import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What a stage must not forget across a restart. Values are immutable, and each is small. */
public interface Store<V> {
    @Nullable
    V get(String key);

    void put(String key, V value);

    void remove(String key);

    /** A copy, so the caller may change the store while it goes through it. */
    Map<String, V> all();

    /** In the order of the keys, and perhaps without a copy, so the store must not be changed meanwhile. */
    default void forEach(BiConsumer<String, V> action) {
        all().forEach(action);
    }
}
