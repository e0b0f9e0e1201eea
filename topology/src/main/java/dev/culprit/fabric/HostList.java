package dev.culprit.fabric;

import dev.culprit.base.BadInputException;
import dev.culprit.base.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Slurm's host lists: {@code f[05,24-26],gpu1} and {@code rack[0-3]_blade[0-9]}. */
public final class HostList {
    public static final int MAX_HOSTS = 200_000;

    private static final int MAX_NAME = 253;
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

    private HostList() {}

    /** Throws {@link BadInputException} for a malformed list, or one of more than {@link #MAX_HOSTS} hosts. */
    public static List<String> expand(String list) {
        return expand(list, MAX_HOSTS);
    }

    /** For a list in a log line, where a cut-off or oversized one must stop nothing. */
    public static List<String> expandOrNone(String list, int most) {
        try {
            return expand(list, most);
        } catch (BadInputException e) {
            return List.of();
        }
    }

    /** Numbers of at least so many digits. */
    private record Range(int low, int high, int digits) {
        Stream<String> numbers() {
            return IntStream.rangeClosed(low, high)
                    .mapToObj(Integer::toString)
                    .map(number -> "0".repeat(Math.max(0, digits - number.length())) + number);
        }
    }

    /** Some text, and the ranges in the brackets after it, if there are any. */
    private record Part(String text, List<Range> ranges) {}

    /** The whole list is checked first, so that a bad one costs no more than its length. */
    private static List<String> expand(String list, int most) {
        List<String> hosts = new ArrayList<>();
        for (List<Part> entry : parse(list, most)) {
            List<String> heads = List.of("");
            for (Part part : entry) {
                List<String> tails = part.ranges.isEmpty()
                        ? List.of(part.text)
                        : part.ranges.stream()
                                .flatMap(Range::numbers)
                                .map(part.text::concat)
                                .toList();
                heads = heads.stream()
                        .flatMap(head -> tails.stream().map(head::concat))
                        .toList();
            }
            heads.stream().filter(host -> !host.isEmpty()).forEach(hosts::add);
        }
        return hosts;
    }

    private static List<List<Part>> parse(String list, int most) {
        List<List<Part>> entries = new ArrayList<>();
        long total = 0;
        int at = 0;
        while (at <= list.length()) {
            List<Part> entry = new ArrayList<>(2);
            long count = 1;
            long length = 0;
            for (boolean more = true; more; ) {
                int stop = at;
                while (stop < list.length() && list.charAt(stop) != ',' && list.charAt(stop) != '[') {
                    stop++;
                }
                more = list.startsWith("[", stop);
                int end = more ? list.indexOf(']', stop) : stop;
                if (end < 0) {
                    throw problem(list, "has a [ that is never closed");
                }
                List<Range> ranges = more ? ranges(list.substring(stop + 1, end), list) : List.of();
                entry.add(new Part(list.substring(at, stop), ranges));
                count *= more
                        ? Math.min(
                                most + 1L,
                                ranges.stream()
                                        .mapToLong(range -> range.high - range.low + 1L)
                                        .sum())
                        : 1;
                length += stop - at + (more ? ranges.get(0).digits : 0);
                if (total + count > most) {
                    throw problem(list, "has more than " + Text.count(MAX_HOSTS, "host"));
                }
                if (length > MAX_NAME) {
                    throw problem(list, "has a name of more than " + MAX_NAME + " characters");
                }
                at = end + 1;
            }
            total += length == 0 ? 0 : count;
            entries.add(entry);
        }
        return entries;
    }

    private static List<Range> ranges(String text, String list) {
        List<Range> ranges = new ArrayList<>();
        for (String range : text.split(",", -1)) {
            Matcher ends = RANGE.matcher(range.strip());
            if (!ends.matches()) {
                throw problem(list, "has '" + Text.cut(range, 20) + "' where a number or range belongs");
            }
            int low = Integer.parseInt(ends.group(1));
            int high = ends.group(2) == null ? low : Integer.parseInt(ends.group(2));
            if (high < low) {
                throw problem(list, "has the backward range " + range);
            }
            ranges.add(new Range(low, high, ends.group(1).length()));
        }
        return ranges;
    }

    private static BadInputException problem(String list, String what) {
        return new BadInputException("the host list '" + Text.cut(list, 60) + "' " + what);
    }
}
