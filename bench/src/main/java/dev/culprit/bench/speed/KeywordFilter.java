package dev.culprit.bench.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.culprit.line.Bytes;
import dev.culprit.parse.Event;
import dev.culprit.parse.Grammar;
import dev.culprit.parse.Parser;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A record's events, by a guard on the rules' keywords and then the product's parser. It keeps no state. */
final class KeywordFilter {
    enum Guard {
        CONTAINS,
        SIEVE
    }

    private final Guard guard;
    private final Grammar grammar;
    private final String[] keywords;

    KeywordFilter(Guard guard, Grammar grammar) {
        this.guard = guard;
        this.grammar = grammar;
        this.keywords = grammar.rules().keywords().toArray(String[]::new);
    }

    List<Event> eventsIn(byte[] value) {
        return guard == Guard.CONTAINS ? byContains(value) : bySieve(value);
    }

    /** The usual way, whose cost grows with the number of keywords. */
    private List<Event> byContains(byte[] value) {
        List<Event> events = new ArrayList<>();
        for (String line : new String(value, UTF_8).split("\n", -1)) {
            if (hasKeyword(line)) {
                events.addAll(parse(line));
            }
        }
        return events;
    }

    /** With the product's own sieve as the guard, which leaves only what the framework costs for each record. */
    private List<Event> bySieve(byte[] value) {
        List<Event> events = new ArrayList<>();
        int hit = grammar.sieve().find(value, 0, value.length);
        while (hit >= 0) {
            int start = Bytes.lineStart(value, 0, hit);
            int end = Bytes.lineEnd(value, hit, value.length);
            events.addAll(parse(new String(value, start, end - start, UTF_8)));
            hit = grammar.sieve().find(value, end, value.length);
        }
        return events;
    }

    private boolean hasKeyword(String line) {
        // The rules ignore letter case.
        String lower = line.toLowerCase(Locale.ROOT);
        for (String keyword : keywords) {
            if (lower.contains(keyword)) {
                return true;
            }
        }
        return false;
    }

    private List<Event> parse(String line) {
        return Parser.eventsIn(line, grammar, Instant.now());
    }
}
