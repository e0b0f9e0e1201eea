package dev.culprit.it.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.culprit.app.config.Settings;
import dev.culprit.base.Json;
import dev.culprit.it.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Applies each overlay to a real API server. Nothing is scheduled, since it has no nodes. */
@Tag("programs")
class KubernetesIT {
    private static final Path OVERLAYS = Running.ROOT.resolve("k8s/overlays");
    private static final String ACCOUNT = "--as=system:serviceaccount:culprit:culprit";

    @TempDir
    static Path folder;

    private static ApiServer server;

    @BeforeAll
    static void start() throws Exception {
        server = ApiServer.start(folder);
        server.kubectl("apply", "-f", "src/test/resources/service-monitor-crd.yaml");
        server.kubectl("wait", "--for=condition=Established", "crd/servicemonitors.monitoring.coreos.com");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    static List<String> overlays() throws IOException {
        try (Stream<Path> folders = Files.list(OVERLAYS)) {
            return folders.map(overlay -> overlay.getFileName().toString())
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("overlays")
    void isAcceptedUnderTheRestrictedLevel(String overlay) throws Exception {
        server.kubectl("delete", "--ignore-not-found", "clusterrolebinding/culprit-cordon");
        server.kubectl("apply", "--validate=strict", "--warnings-as-errors", "-k", OVERLAYS.resolve(overlay));

        JsonNode culprit = admitted("culprit", "statefulset/culprit");
        admitted("culprit-logs", "daemonset/fluent-bit");

        assertThat(culprit.path("enableServiceLinks").asBoolean(true)).isFalse();
        assertThat(settings(culprit).kafka()).containsEntry("group.instance.id", "culprit-0");
        boolean cordons = overlay.equals("cordon");
        assertThat(culprit.path("automountServiceAccountToken").asBoolean(true)).isEqualTo(cordons);
        assertThat(server.tryKubectl("", "auth", "can-i", "patch", "nodes", ACCOUNT)
                        .out())
                .startsWith(cordons ? "yes" : "no");
    }

    /** The level is enforced on pods alone, so this makes one as a controller would. Returns its spec. */
    private static JsonNode admitted(String namespace, String workload) throws Exception {
        ObjectNode pod = (ObjectNode) get(namespace, workload).at("/spec/template");
        pod.put("apiVersion", "v1").put("kind", "Pod");
        pod.withObject("/metadata").put("name", "one").put("namespace", namespace);
        ApiServer.Result made = server.tryKubectl(pod.toString(), "create", "--dry-run=server", "-f", "-");
        assertThat(made.exit()).as(made::err).isZero();

        ObjectNode asRoot = pod.deepCopy();
        asRoot.withObject("/spec/securityContext").put("runAsUser", 0);
        assertThat(server.tryKubectl(asRoot.toString(), "create", "--dry-run=server", "-f", "-")
                        .err())
                .contains("is forbidden: violates PodSecurity \"restricted");
        return pod.path("spec");
    }

    /** What culprit makes of the pod's variables and files, given the secrets that the manual asks for. */
    private static Settings settings(JsonNode pod) throws Exception {
        Path etc = Files.createTempDirectory(folder, "etc");
        Path secrets = Files.createDirectory(etc.resolve("secrets"));
        Files.writeString(secrets.resolve("http-token"), "a-token-long-enough");
        Files.writeString(
                secrets.resolve("kafka-jaas.conf"),
                "org.apache.kafka.common.security.scram.ScramLoginModule required username=\"a\" password=\"b\";");
        String map = pod.path("volumes").findValue("configMap").path("name").asText();
        Files.writeString(
                Files.createDirectory(etc.resolve("settings")).resolve("culprit.yaml"),
                get("culprit", "configmap/" + map)
                        .at("/data/culprit.yaml")
                        .asText()
                        .replace("/etc/culprit", etc.toString()));
        Map<String, String> variables = new HashMap<>();
        for (JsonNode variable : pod.at("/containers/0/env")) {
            boolean podName =
                    variable.at("/valueFrom/fieldRef/fieldPath").asText().equals("metadata.name");
            variables.put(
                    variable.path("name").asText(),
                    podName ? "culprit-0" : variable.path("value").asText().replace("/etc/culprit", etc.toString()));
        }
        return Settings.load(null, variables, Map.of());
    }

    private static JsonNode get(String namespace, String object) throws Exception {
        return Json.read(
                server.kubectl("get", "-n", namespace, object, "-o", "json").getBytes(UTF_8), JsonNode.class);
    }
}
