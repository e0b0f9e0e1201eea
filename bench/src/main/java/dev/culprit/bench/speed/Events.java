package dev.culprit.bench.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.culprit.base.Json;
import dev.culprit.bench.harness.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Counts events by their rule, which is what contenders are compared by. */
final class Events {
    private Events() {}

    /** What {@code culprit parse} finds. */
    static Map<String, Long> in(Path logs) throws IOException, InterruptedException {
        Path output = logs.resolveSibling("events.jsonl");
        Processes.run(Processes.culprit(List.of("parse", logs.toString(), "--format", "json")), output);
        Map<String, Long> events = new HashMap<>();
        try (Stream<String> lines = Files.lines(output)) {
            lines.forEach(line -> count(line.getBytes(UTF_8), events));
        }
        return events;
    }

    static void count(byte[] json, Map<String, Long> events) {
        events.merge(Json.read(json, JsonNode.class).path("rule").asText(), 1L, Long::sum);
    }
}
