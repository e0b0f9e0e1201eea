package dev.culprit.app.config;

import static java.util.Objects.requireNonNull;

import dev.culprit.base.BadInputException;
import dev.culprit.base.Worded;
import dev.culprit.fabric.FabricFiles;
import dev.culprit.fabric.FabricMap;
import dev.culprit.judge.JudgeOptions;
import dev.culprit.line.LineOptions;
import dev.culprit.parse.Grammar;
import dev.culprit.rule.RuleSet;
import dev.culprit.stream.Topics;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All settings, checked, as the options of each part.
 *
 * @param bootstrapServers null if none were given
 * @param kafka what passes through to the Kafka clients
 */
public record Settings(
        JudgeOptions judge,
        LineOptions line,
        List<Path> fabric,
        List<Path> hosts,
        List<Path> jobs,
        List<Path> rules,
        @Nullable String bootstrapServers,
        Path dataDir,
        int httpPort,
        String kafkaHost,
        int kafkaPort,
        int threads,
        Topics topics,
        boolean createTopics,
        int partitions,
        Map<String, String> kafka) {

    /** Throws one {@link BadInputException} that names every problem. */
    public static Settings load(
            @Nullable Path file, Map<String, String> environment, Map<Setting, List<String>> flags) {
        SettingSources sources = new SettingSources(file, environment, flags);
        Values values = new Values(sources);
        String prefix = values.name(Setting.TOPICS_PREFIX);
        List<String> inputs = values.list(Setting.TOPICS_INPUT);
        String servers = String.join(",", values.list(Setting.BOOTSTRAP_SERVERS));
        int threads = values.number(Setting.THREADS, 0, 1024);
        Settings settings = new Settings(
                new JudgeOptions(
                        values.name(Setting.CLUSTER),
                        values.duration(Setting.HORIZON),
                        values.duration(Setting.INCIDENT_GAP),
                        values.duration(Setting.INCIDENT_SPAN),
                        values.duration(Setting.OPENING),
                        values.duration(Setting.NEARBY),
                        values.duration(Setting.START_UP),
                        values.duration(Setting.BOOT),
                        values.duration(Setting.CLOCK_SKEW),
                        values.duration(Setting.PAGE_DELAY)),
                new LineOptions(
                        values.read(
                                Setting.TIMEZONE,
                                "a zone such as Europe/Berlin, UTC or +02:00",
                                zone -> zone.isEmpty() ? ZoneId.systemDefault() : ZoneId.of(zone)),
                        values.read(
                                Setting.DATE_ORDER,
                                "day-first or month-first",
                                order -> Worded.parse(LineOptions.DateOrder.class, order))),
                values.paths(Setting.FABRIC),
                values.paths(Setting.HOSTS),
                values.paths(Setting.JOBS),
                values.paths(Setting.RULES),
                servers.isEmpty() ? null : servers,
                values.read(
                        Setting.DATA_DIR,
                        "a folder",
                        folder -> folder.isEmpty() ? defaultDataDir(environment) : Path.of(folder)),
                values.number(Setting.HTTP_PORT, 0, 65_535),
                values.read(
                        Setting.KAFKA_HOST,
                        "this machine's name or address, as shippers reach it",
                        host -> host.isEmpty() || host.equals("0.0.0.0") ? null : host),
                values.number(Setting.KAFKA_PORT, 0, 65_535),
                threads == 0 ? Runtime.getRuntime().availableProcessors() : threads,
                new Topics(prefix, inputs.isEmpty() ? Topics.of(prefix).inputs() : inputs, null),
                values.read(
                        Setting.TOPICS_CREATE,
                        "true or false",
                        flag -> Map.of("true", true, "false", false).get(flag.toLowerCase(Locale.ROOT))),
                values.number(Setting.TOPICS_PARTITIONS, 1, 10_000),
                Map.copyOf(sources.kafka));
        if (!sources.problems.isEmpty()) {
            throw new BadInputException(String.join("; ", sources.problems));
        }
        return settings;
    }

    private static Path defaultDataDir(Map<String, String> environment) {
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        return Path.of(environment.getOrDefault("XDG_STATE_HOME", home + "/.local/state"), "culprit");
    }

    public Grammar grammar() {
        return new Grammar(RuleSet.withSiteRules(rules), line);
    }

    public FabricMap fabricMap() {
        return FabricFiles.load(fabric, hosts);
    }

    /** Reads each value as its type. A bad one is noted and stands in as its default, so that one run shows them all. */
    private record Values(SettingSources sources) {
        <T> T read(Setting setting, String expected, Function<String, @Nullable T> parser) {
            SettingSources.Given given = sources.given.get(setting);
            if (given != null) {
                String text = String.join(",", given.values()).strip();
                try {
                    T value = parser.apply(text);
                    if (value != null) {
                        return value;
                    }
                } catch (IllegalArgumentException | DateTimeException | BadInputException e) {
                    // Reported below, in the same words as a null.
                }
                sources.problems.add(given.where() + ": expected " + expected + ", found '" + text + "'");
            }
            return requireNonNull(parser.apply(setting.fallback()));
        }

        Duration duration(Setting setting) {
            return read(setting, "a duration such as 90s, 5m or 7d", text -> {
                Duration duration = Durations.parse(text);
                return duration == null || (duration.isZero() && setting == Setting.HORIZON) ? null : duration;
            });
        }

        int number(Setting setting, int least, int most) {
            return read(setting, "a number from " + least + " to " + most, text -> {
                int number = Integer.parseInt(text);
                return number < least || number > most ? null : number;
            });
        }

        String name(Setting setting) {
            return read(
                    setting,
                    "letters, digits, dots, hyphens and underscores",
                    text -> text.matches("[\\w.-]{1,100}") ? text : null);
        }

        List<String> list(Setting setting) {
            SettingSources.Given given = sources.given.get(setting);
            return given == null
                    ? List.of()
                    : given.values().stream()
                            .map(String::strip)
                            .filter(item -> !item.isEmpty())
                            .toList();
        }

        List<Path> paths(Setting setting) {
            return list(setting).stream().map(Path::of).toList();
        }
    }
}
