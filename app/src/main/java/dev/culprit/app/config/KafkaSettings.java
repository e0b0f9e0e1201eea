package dev.culprit.app.config;

import dev.culprit.stream.Pipeline;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;

/** Checks {@code kafka.*} settings against the clients' own tables, since the clients ignore a name that they do not know. */
final class KafkaSettings {
    private static final Pattern CLIENT =
            Pattern.compile("^(?:(?:main|restore)\\.consumer|consumer|producer|admin)\\.");
    /** Plug-ins and topics have names of their own under these. */
    private static final Pattern OPEN_ENDED = Pattern.compile("(?:config\\.providers|topic)\\b.*");

    private KafkaSettings() {}

    /** Never quotes the value, which may be a secret. */
    static @Nullable String problem(String key, String value) {
        String name = CLIENT.matcher(key).replaceFirst("");
        if (Pipeline.FIXED_SETTINGS.contains(name) || name.equals(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG)) {
            return name.startsWith("bootstrap")
                    ? "use the setting bootstrap-servers"
                    : "culprit sets " + name + " itself";
        }
        Map<String, ConfigDef.ConfigKey> known = new HashMap<>();
        Stream.of(
                        AdminClientConfig.configDef(),
                        ProducerConfig.configDef(),
                        ConsumerConfig.configDef(),
                        StreamsConfig.configDef())
                .forEach(table -> known.putAll(table.configKeys()));
        ConfigDef.ConfigKey definition = known.get(name);
        if (definition == null) {
            return OPEN_ENDED.matcher(name).matches()
                    ? null
                    : "unknown Kafka setting" + SettingSources.nearest(name, known.keySet().stream());
        }
        try {
            Object parsed = value.contains("${") ? null : ConfigDef.parseType(name, value, definition.type);
            if (parsed != null && definition.validator != null) {
                definition.validator.ensureValid(name, parsed);
            }
            return parsed != null && name.equals(SaslConfigs.SASL_JAAS_CONFIG) ? loginProblem(parsed) : null;
        } catch (ConfigException e) {
            return "expected "
                    + (definition.validator == null ? "a value of type " + definition.type : definition.validator);
        }
    }

    /** Kafka's own complaint quotes the word at which it gave up, which is often a part of the password. */
    private static @Nullable String loginProblem(Object login) {
        try {
            JaasContext.loadClientContext(Map.of(SaslConfigs.SASL_JAAS_CONFIG, login));
            return null;
        } catch (IllegalArgumentException | KafkaException e) {
            return "expected one allowed login module, as in: org.apache.kafka.common.security.scram.ScramLoginModule"
                    + " required username=\"NAME\" password=\"PASSWORD\";";
        }
    }
}
