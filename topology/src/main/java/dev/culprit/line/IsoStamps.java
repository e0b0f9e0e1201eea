package dev.culprit.line;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** A short cut for the stamp on most lines, RFC 3339 with its zone. It reads a subset of what {@link Stamps}' patterns do. */
final class IsoStamps {
    private static final String UP_TO_SECONDS = "0000-00-00T00:00:00";
    private static final String OFFSET = "00:00";
    private static final int NANO_DIGITS = 9;

    private IsoStamps() {}

    /** Null leaves the text to the patterns. */
    static Stamps.@Nullable Stamp read(String text, int from) {
        if (!fits(text, from, UP_TO_SECONDS)) {
            return null;
        }
        int at = from + UP_TO_SECONDS.length();
        int nanos = 0;
        if (fits(text, at, ".0")) {
            at++;
            for (int place = 0; place < NANO_DIGITS; place++) {
                nanos = 10 * nanos + (fits(text, at, "0") ? text.charAt(at++) - '0' : 0);
            }
        }
        int sign = fits(text, at, "+") ? 1 : fits(text, at, "-") ? -1 : 0;
        int end = at + 1 + (sign == 0 ? 0 : OFFSET.length());
        boolean zoned = sign == 0 ? fits(text, at, "Z") : fits(text, at + 1, OFFSET);
        if (!zoned || (end < text.length() && text.charAt(end) != ' ')) {
            return null;
        }
        try {
            ZoneOffset zone = sign == 0
                    ? ZoneOffset.UTC
                    : ZoneOffset.ofHoursMinutes(sign * pair(text, at + 1), sign * pair(text, at + 4));
            LocalDateTime time = LocalDateTime.of(
                    100 * pair(text, from) + pair(text, from + 2),
                    pair(text, from + 5),
                    pair(text, from + 8),
                    pair(text, from + 11),
                    pair(text, from + 14),
                    pair(text, from + 17),
                    nanos);
            return new Stamps.Stamp(time.toInstant(zone), end);
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** In the shape, 0 stands for any digit. */
    static boolean fits(String text, int from, String shape) {
        if (from < 0 || from + shape.length() > text.length()) {
            return false;
        }
        for (int at = 0; at < shape.length(); at++) {
            char letter = text.charAt(from + at);
            if (shape.charAt(at) != (letter >= '0' && letter <= '9' ? '0' : letter)) {
                return false;
            }
        }
        return true;
    }

    private static int pair(String text, int at) {
        return 10 * (text.charAt(at) - '0') + text.charAt(at + 1) - '0';
    }
}
