package dev.culprit.app.dashboard;

import dev.culprit.app.board.Pulse;
import dev.culprit.base.Text;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Whether culprit can see the cluster. An empty list of alerts means nothing if it cannot. */
public record Sight(boolean clear, String words) {
    private static final Duration QUIET = Duration.ofMinutes(15);
    private static final long FAR_BEHIND = 100_000;

    static Sight of(@Nullable Pulse pulse, @Nullable String whyNotReady, Instant now) {
        if (whyNotReady != null) {
            return new Sight(false, "Not reading: " + whyNotReady + ".");
        }
        if (pulse == null) {
            return new Sight(false, "The brokers have not said yet whether lines are arriving.");
        }
        Instant newest = pulse.newestLine();
        if (newest == null) {
            return new Sight(false, "No log lines have arrived.");
        }
        long behind = pulse.linesBehind() + pulse.evidenceBehind();
        if (behind > FAR_BEHIND) {
            return new Sight(false, "Catching up: " + Text.count(behind, "record") + " behind.");
        }
        return new Sight(newest.isAfter(now.minus(QUIET)), "The last line arrived " + ago(newest, now) + ".");
    }

    static String ago(Instant time, Instant now) {
        Duration since = Duration.between(time, now);
        return since.toMinutes() < 2 ? "just now" : Text.span(since) + " ago";
    }
}
