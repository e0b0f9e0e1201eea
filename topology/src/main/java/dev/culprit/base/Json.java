package dev.culprit.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;

/** The one JSON dialect of topics, stores and output: snake_case names and RFC 3339 times. */
public final class Json {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .disable(com.fasterxml.jackson.databind.MapperFeature.AUTO_DETECT_IS_GETTERS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            // Within a format version, a later release may add fields.
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private Json() {}

    public static byte[] bytes(Object value) {
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For a terminal: JSON lets through some characters that would drive one. */
    public static String text(Object value) {
        return Text.escaped(new String(bytes(value), UTF_8));
    }

    /** Throws {@link UncheckedIOException} if the bytes are not a value of this type, or {@link NewerFormatException}. */
    public static <T> T read(byte[] bytes, Class<T> type) {
        try {
            T value = MAPPER.readValue(bytes, type);
            if (value == null) {
                throw new IOException("null is not a " + type.getSimpleName());
            }
            if (value instanceof Format.Versioned versioned) {
                Format.require(versioned.schema(), stored(type));
            }
            return value;
        } catch (com.fasterxml.jackson.databind.JsonMappingException e) {
            if (type != JsonNode.class) {
                Format.require(read(bytes, JsonNode.class), stored(type));
            }
            throw new UncheckedIOException(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String stored(Class<?> type) {
        return "a stored " + type.getSimpleName().toLowerCase(Locale.ROOT) + " record";
    }
}
