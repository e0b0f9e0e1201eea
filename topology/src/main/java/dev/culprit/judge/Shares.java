package dev.culprit.judge;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Rows by their sender and hour, so that when there is no more room, whoever holds most gives way. */
final class Shares {
    private static final long HOUR_MS = Duration.ofHours(1).toMillis();

    private record Share(String name, NavigableSet<Casebook.Place> places) {}

    private final Map<String, Share> byName = new HashMap<>();
    private @Nullable Share largest;
    private int takenSinceLook;

    void add(@Nullable String sender, Casebook.Place place) {
        byName.computeIfAbsent(name(sender, place), name -> new Share(name, new TreeSet<>()))
                .places
                .add(place);
    }

    void remove(@Nullable String sender, Casebook.Place place) {
        byName.computeIfPresent(
                name(sender, place),
                (name, share) -> share.places.remove(place) && share.places.isEmpty() ? null : share);
    }

    /** The row that gives way to a new one: the latest of the largest share. Null if that is the new one itself. */
    Casebook.@Nullable Place yielding(@Nullable String sender, Casebook.Place place) {
        // Looking through all shares for every row would make a flood cost its square.
        if (largest == null || largest.places.isEmpty() || ++takenSinceLook > byName.size() / 16) {
            largest = Collections.max(byName.values(), Comparator.comparingInt(share -> share.places.size()));
            takenSinceLook = 0;
        }
        Share own = byName.get(name(sender, place));
        if (own != null && own.places.size() >= largest.places.size()) {
            return place.compareTo(own.places.last()) > 0 ? null : own.places.last();
        }
        return largest.places.last();
    }

    private static String name(@Nullable String sender, Casebook.Place place) {
        return sender + "|" + Math.floorDiv(place.timeMs(), HOUR_MS);
    }
}
