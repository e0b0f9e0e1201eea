package dev.culprit.evidence;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.culprit.rule.Component;
import dev.culprit.rule.Role;
import dev.culprit.rule.Trait;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The like events of one node pair, or one node, in ten seconds of event time. It holds no count, so a duplicated line
 * changes nothing. Names are canonical.
 *
 * @param address the reporter's GUID or other address, which the fabric map may know better than its name
 * @param scope for events with no time of their own, the file or run that they belong to; else null
 * @param last the second of the latest event, for weak events alone: only they count by being repeated
 * @param sample the earliest event
 * @param trusted the kernel or the subnet manager wrote it
 * @param sender the file or host that sent it, unless that is its reporter
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Window(
        String rule,
        Role role,
        Set<Trait> traits,
        Component component,
        @Nullable String code,
        @Nullable String reporter,
        @Nullable String address,
        @Nullable String peer,
        @Nullable String device,
        @Nullable String job,
        @Nullable String launch,
        @Nullable String scope,
        @Nullable Instant last,
        Sample sample,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean trusted,
        @Nullable String sender)
        implements Evidence {

    public static final int SECONDS = 10;

    public Window {
        requireNonNull(rule);
        requireNonNull(role);
        requireNonNull(component);
        requireNonNull(sample.time());
        requireNonNull(sample.text());
        traits = traits.isEmpty() ? Set.of() : Collections.unmodifiableSet(EnumSet.copyOf(traits));
    }

    @Override
    public String key() {
        return "w|" + Math.floorDiv(time().getEpochSecond(), SECONDS) + '|' + rule + '|' + role.name() + '|' + or(code)
                + '|' + or(reporter) + '|' + or(address) + '|' + or(peer) + '|' + or(device) + '|' + or(job) + '|'
                + or(launch) + '|' + or(scope) + (trusted ? "|trusted" : "");
    }

    static String or(@Nullable String value) {
        return value == null ? "" : value;
    }

    @Override
    public Instant time() {
        return sample.time();
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    @Override
    public Window merge(Evidence evidence) {
        Window other = (Window) evidence;
        return new Window(
                rule,
                role,
                traits,
                component,
                code,
                reporter,
                address,
                peer,
                device,
                job,
                launch,
                scope,
                (other.last == null || (last != null && last.isAfter(other.last))) ? last : other.last,
                Sample.EARLIEST.compare(sample, other.sample) <= 0 ? sample : other.sample,
                trusted,
                least(sender, other.sender));
    }

    /** An equal window that shares its names with others, for keeping. */
    public Window compact() {
        return new Window(
                rule.intern(),
                role,
                traits,
                component,
                shared(code),
                shared(reporter),
                address,
                shared(peer),
                shared(device),
                job,
                shared(launch),
                shared(scope),
                last,
                new Sample(sample.time(), shared(sample.reporter()), shared(sample.source()), sample.text()),
                trusted,
                shared(sender));
    }

    private static @Nullable String shared(@Nullable String name) {
        return name == null ? null : name.intern();
    }

    static @Nullable String least(@Nullable String one, @Nullable String other) {
        return or(one).compareTo(or(other)) <= 0 ? one : other;
    }
}
