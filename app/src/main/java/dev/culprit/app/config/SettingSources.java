package dev.culprit.app.config;

import dev.culprit.base.BadInputException;
import dev.culprit.base.Text;
import dev.culprit.base.Yaml;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Gathers settings as text: the YAML file, then {@code CULPRIT_*} variables over it, then flags over both. */
final class SettingSources {
    static final String PREFIX = "CULPRIT_";
    static final String CONFIG_VARIABLE = PREFIX + "CONFIG";

    private static final String KAFKA = "kafka.";
    private static final Pattern IN_FILE = Pattern.compile("(.+)[-.]file");

    /** A value, and where it was given. */
    record Given(List<String> values, String where) {}

    final Map<Setting, Given> given = new EnumMap<>(Setting.class);
    final Map<String, String> kafka = new TreeMap<>();
    final List<String> problems = new ArrayList<>();

    SettingSources(@Nullable Path file, Map<String, String> environment, Map<Setting, List<String>> flags) {
        String named = environment.get(CONFIG_VARIABLE);
        Path config = file == null && named != null ? Path.of(named) : file;
        if (config != null) {
            fromYaml("", Yaml.parse(config.toString(), Text.read(config)));
        }
        new TreeMap<>(environment).forEach(this::fromVariable);
        flags.forEach((setting, values) -> given.put(setting, new Given(values, "--" + setting.key())));
    }

    private void fromYaml(String prefix, Yaml mapping) {
        mapping.fields().forEach((name, value) -> {
            String key = prefix + name.toLowerCase(Locale.ROOT);
            Optional<Setting> setting = find(Setting::key, key);
            if (setting.isPresent()) {
                given.put(setting.get(), new Given(value.texts(), value.place() + ": " + key));
            } else if (value.hasFields()) {
                fromYaml(key + ".", value);
            } else if (key.startsWith(KAFKA)) {
                passToKafka(key.substring(KAFKA.length()), String.join(",", value.texts()), value.place() + ": " + key);
            } else {
                problems.add(value.place() + ": unknown setting " + key
                        + nearest(key, Stream.of(Setting.values()).map(Setting::key)));
            }
        });
    }

    private void fromVariable(String name, String value) {
        if (!name.startsWith(PREFIX) || name.equals(CONFIG_VARIABLE)) {
            return;
        }
        Optional<Setting> setting = find(Setting::variable, name);
        String dotted = name.substring(PREFIX.length()).toLowerCase(Locale.ROOT).replace('_', '.');
        if (setting.isPresent()) {
            given.put(setting.get(), new Given(List.of(value.split(",", -1)), name));
        } else if (dotted.startsWith(KAFKA)) {
            passToKafka(dotted.substring(KAFKA.length()), value, name);
        } else {
            problems.add("unknown setting " + name
                    + nearest(name, Stream.of(Setting.values()).map(Setting::variable)));
        }
    }

    private void passToKafka(String key, String value, String where) {
        String problem = KafkaSettings.problem(key, value);
        Matcher inFile = IN_FILE.matcher(key);
        // A few of Kafka's own names end in .file too.
        if (inFile.matches() && (problem != null || key.endsWith("-file"))) {
            passToKafka(inFile.group(1), content(value, where), where);
        } else if (problem == null) {
            kafka.put(key, value);
        } else {
            problems.add(where + ": " + problem);
        }
    }

    /** What a file holds, without the line break at its end. */
    String content(String file, String where) {
        try {
            String text = Text.read(Path.of(file)).strip();
            if (text.isEmpty()) {
                problems.add(where + ": " + file + " is empty");
            }
            return text;
        } catch (BadInputException e) {
            problems.add(where + ": " + e.getMessage());
            return "";
        }
    }

    private static Optional<Setting> find(Function<Setting, String> name, String wanted) {
        return Stream.of(Setting.values())
                .filter(setting -> name.apply(setting).equals(wanted))
                .findFirst();
    }

    static String nearest(String unknown, Stream<String> known) {
        LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
        return known.min(Comparator.comparing((String name) -> distance.apply(name, unknown))
                        .thenComparing(name -> name))
                .filter(name -> distance.apply(name, unknown) <= Math.max(2, unknown.length() / 4))
                .map(name -> " (did you mean " + name + "?)")
                .orElse("");
    }
}
