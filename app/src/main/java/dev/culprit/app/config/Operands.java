package dev.culprit.app.config;

import dev.culprit.base.BadInputException;
import dev.culprit.base.Text;
import dev.culprit.fabric.HostList;
import dev.culprit.fabric.Names;
import dev.culprit.line.LineOptions;
import dev.culprit.line.Stamps;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Times, durations and host lists as operators type them, in a flag or a form. */
public record Operands(LineOptions line, Clock clock) {
    /** A time, or a duration ago. {@code name} is for the complaint. */
    public Instant time(String name, String text) {
        Duration ago = Durations.parse(text);
        Instant time = ago == null
                ? new Stamps(line).parse(text, clock.instant())
                : clock.instant().minus(ago);
        if (time == null) {
            throw new BadInputException(
                    name + ": expected 2026-11-02, 2026-11-02T08:00 or a duration such as 7d, found '" + text + "'");
        }
        return time;
    }

    public static Duration duration(String name, String text) {
        Duration duration = Durations.parse(text);
        if (duration == null) {
            throw new BadInputException(name + ": expected a duration such as 90m, 4h or 2d, found '" + text + "'");
        }
        return duration;
    }

    /** Every name in it has a canonical form. */
    public static List<String> hosts(String list) {
        List<String> hosts = HostList.expand(list.replaceAll(",\\s+", ",").strip());
        for (String host : hosts) {
            if (Names.canonical(host) == null) {
                throw new BadInputException("'" + Text.cut(host, 60) + "' is not the name of a host");
            }
        }
        return hosts;
    }
}
