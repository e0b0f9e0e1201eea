package dev.culprit.evidence;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.culprit.rule.FactKind;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Something that is no fault: a job's start or end, a boot, a port that came up, or another name of a node.
 *
 * @param nodes a job's host list
 * @param sender the file or host that sent it, unless that is its node
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Fact(
        FactKind kind,
        Instant time,
        @Nullable String node,
        @Nullable String address,
        @Nullable String job,
        @Nullable String launch,
        @Nullable String nodes,
        @Nullable String sender)
        implements Evidence {

    public Fact {
        requireNonNull(kind);
        requireNonNull(time);
    }

    @Override
    public String key() {
        return "f|" + Math.floorDiv(time.getEpochSecond(), Window.SECONDS) + '|' + kind.word() + '|' + Window.or(node)
                + '|' + Window.or(address) + '|' + Window.or(job) + '|' + Window.or(launch) + '|'
                + Objects.hashCode(nodes);
    }

    @Override
    public Fact merge(Evidence other) {
        Fact earlier = time.isAfter(other.time()) ? (Fact) other : this;
        return new Fact(
                kind,
                earlier.time,
                node,
                address,
                job,
                launch,
                earlier.nodes,
                Window.least(sender, ((Fact) other).sender));
    }
}
