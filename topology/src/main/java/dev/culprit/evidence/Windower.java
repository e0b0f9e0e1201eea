package dev.culprit.evidence;

import static java.util.Objects.requireNonNullElse;

import dev.culprit.base.Stage;
import dev.culprit.fabric.Names;
import dev.culprit.parse.Event;
import dev.culprit.rule.FactKind;
import dev.culprit.rule.Trait;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The second stage: events to windows and facts. A row goes out when it is new or has changed, so nothing waits for a
 * window to close. Rows merge again in the judge, so what is remembered here only saves work and need not survive.
 */
public final class Windower implements Stage<Event, Evidence> {
    private static final int MOST_REMEMBERED =
            (int) Math.min(250_000, Runtime.getRuntime().maxMemory() / 20_000);
    private static final long REMEMBERED_MS = 60_000;
    /** In a backlog, the log's own time runs far ahead of the wall clock. */
    private static final long REMEMBERED_LOG_SECONDS = 3_600;

    private static final Instant NEVER_SET = Instant.parse("2000-02-01T00:00:00Z");
    private static final Duration AHEAD = Duration.ofMinutes(5);

    /** Enough of a row that went out to tell whether another would change it. */
    private record Sent(Instant time, int rank, Instant last, long wallMs) {}

    private final Map<String, Sent> sent = new LinkedHashMap<>();

    @Override
    public void accept(Event event, long wallMs, Consumer<Evidence> out) {
        Instant time = wallMs == END ? event.time() : believable(event, Instant.ofEpochMilli(wallMs));
        String reporter = Names.canonical(event.reporter());
        String address = Names.canonical(event.address());
        String sender = sender(event, reporter);
        if (reporter != null && address != null && !address.equals(reporter) && !Names.isAddress(reporter)) {
            boolean rank = address.startsWith(Names.RANK);
            emit(
                    new Fact(
                            FactKind.ADDRESS,
                            time,
                            reporter,
                            address,
                            rank ? event.job() : null,
                            rank ? event.launch() : null,
                            null,
                            sender),
                    wallMs,
                    out);
        }
        FactKind kind = event.fact();
        if (kind == null) {
            emit(window(event, time, reporter, address, sender), wallMs, out);
        } else if (kind != FactKind.ADDRESS && event.dated()) {
            // Without a time of its own, a boot or a job's start says nothing about what came near it.
            emit(new Fact(kind, time, reporter, address, event.job(), null, event.nodes(), sender), wallMs, out);
        }
    }

    /**
     * A clock that is far ahead must not age everyone else's evidence out, nor one that was never set hide its node's. Their
     * lines count as written when they arrived, which stays the same in a backlog or a replay.
     */
    private static Instant believable(Event event, Instant now) {
        Instant arrived = event.arrived() == null || event.arrived().isBefore(NEVER_SET) ? now : event.arrived();
        return event.time().isBefore(NEVER_SET) || event.time().isAfter(arrived.plus(AHEAD)) ? arrived : event.time();
    }

    private static @Nullable String sender(Event event, @Nullable String reporter) {
        String sender = event.sender();
        return sender == null
                        || sender.equals(event.reporter())
                        || (reporter != null && reporter.equals(Names.canonical(sender)))
                ? null
                : sender;
    }

    private static Window window(
            Event event, Instant time, @Nullable String reporter, @Nullable String address, @Nullable String sender) {
        String scope = event.dated() ? null : requireNonNullElse(event.source(), "run " + Window.or(event.launch()));
        return new Window(
                event.rule(),
                event.role(),
                event.traits(),
                event.component(),
                event.code(),
                reporter,
                address == null || address.startsWith(Names.RANK) ? null : address,
                Names.canonical(event.peer()),
                event.device(),
                event.job(),
                event.launch(),
                scope,
                event.traits().contains(Trait.WEAK) ? time.truncatedTo(ChronoUnit.SECONDS) : null,
                new Sample(time, reporter, event.source(), event.text()),
                event.trusted(),
                sender);
    }

    private void emit(Evidence row, long wallMs, Consumer<Evidence> out) {
        String key = row.key();
        Instant time = row.time();
        int rank = row instanceof Window window ? window.sample().rank() : 0;
        Instant last = row instanceof Window window && window.last() != null ? window.last() : Instant.MIN;
        Sent before = sent.get(key);
        boolean earlier =
                before == null || time.isBefore(before.time) || (time.equals(before.time) && rank < before.rank);
        if (before == null) {
            sent.put(key, new Sent(time, rank, last, wallMs));
            forgetOldestWhile(oldest -> sent.size() > MOST_REMEMBERED
                    || time.getEpochSecond() - oldest.time.getEpochSecond() > REMEMBERED_LOG_SECONDS);
        } else if (earlier || last.isAfter(before.last)) {
            sent.put(
                    key,
                    new Sent(
                            earlier ? time : before.time,
                            earlier ? rank : before.rank,
                            last.isAfter(before.last) ? last : before.last,
                            before.wallMs));
        } else {
            return;
        }
        out.accept(row);
    }

    @Override
    public void tick(long wallMs, Consumer<Evidence> out) {
        forgetOldestWhile(oldest -> wallMs - oldest.wallMs > REMEMBERED_MS);
    }

    private void forgetOldestWhile(Predicate<Sent> stale) {
        for (Iterator<Sent> oldest = sent.values().iterator(); oldest.hasNext() && stale.test(oldest.next()); ) {
            oldest.remove();
        }
    }
}
