package dev.culprit.fabric;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known of one end of a node's link: its adapter, and the switch port that it is plugged into. */
public record Port(
        @Nullable String device,
        @Nullable String guid,
        @JsonProperty("switch") @Nullable String switchName,
        @Nullable Integer port) {
    /** Such as "mlx5_0, GUID 0x10002f, under leaf3 port 8". */
    public String describe() {
        String link = switchName == null ? null : "under " + switchName + (port == null ? "" : " port " + port);
        return Stream.of(device, guid == null ? null : "GUID " + guid, link)
                .filter(Objects::nonNull)
                .collect(Collectors.joining(", "));
    }
}
