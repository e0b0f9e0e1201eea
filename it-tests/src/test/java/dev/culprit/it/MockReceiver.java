package dev.culprit.it;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.culprit.base.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A local stand-in for PagerDuty, Slack and a webhook, each at a path of its name. */
public final class MockReceiver implements AutoCloseable {
    /** In place of a status: the request is read and never answered. */
    public static final int SILENCE = 0;

    private final Map<String, List<JsonNode>> taken = new ConcurrentHashMap<>();
    private final Map<String, AtomicInteger> refused = new ConcurrentHashMap<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private volatile List<Integer> failures = List.of();

    public MockReceiver() throws IOException {
        server.createContext("/", exchange -> {
            String name = exchange.getRequestURI().getPath().split("/", -1)[1];
            JsonNode body = Json.read(exchange.getRequestBody().readAllBytes(), JsonNode.class);
            List<Integer> failing = failures;
            int status = failing.isEmpty() ? 202 : failing.get(count(name).getAndIncrement() % failing.size());
            if (status == 202) {
                taken(name).add(body);
            }
            if (status != SILENCE) {
                exchange.getResponseHeaders().add("Retry-After", "1");
                exchange.sendResponseHeaders(status, -1);
                exchange.close();
            }
        });
        server.start();
    }

    /** Answers with these in turn; with none, it works. */
    public void fail(Integer... statuses) {
        failures = List.of(statuses);
    }

    public String url(String name) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + name;
    }

    public List<JsonNode> taken(String name) {
        return taken.computeIfAbsent(name, key -> new CopyOnWriteArrayList<>());
    }

    /** Such as "trigger default/node/f24", for each event that PagerDuty took. */
    public List<String> pagerDuty() {
        return taken("pagerduty").stream()
                .map(event -> event.path("event_action").asText() + " "
                        + event.path("dedup_key").asText())
                .toList();
    }

    public String pagerDutySettings() {
        return "notify.pagerduty: {url: '" + url("pagerduty") + "', routing-key: routing-s3cret}\n";
    }

    public int refused(String name) {
        return count(name).get();
    }

    private AtomicInteger count(String name) {
        return refused.computeIfAbsent(name, key -> new AtomicInteger());
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
