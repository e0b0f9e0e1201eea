package dev.culprit.it.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.github.dockerjava.api.model.Capability;
import dev.culprit.it.Running;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.junit.jupiter.Testcontainers;
import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.utility.DockerImageName;

/** The product's image beside a Kafka container, confined as the Kubernetes manifests confine it. */
@Tag("containers")
@Testcontainers(disabledWithoutDocker = true)
class ImageIT {
    private static final String TOKEN = "a-token-for-the-test";

    @Test
    void pagesAsAUserWithNoPrivilegesAndKeepsTheAlertInKafka(@TempDir Path folder) throws Exception {
        String image = Images.culprit(folder);
        try (Network network = Network.newNetwork();
                KafkaContainer kafka = new KafkaContainer(
                                DockerImageName.parse(Images.kafka()).asCompatibleSubstituteFor("apache/kafka"))
                        .withNetwork(network)
                        .withListener("kafka:19092")) {
            kafka.start();
            try (GenericContainer<?> first = service(image, network)) {
                first.start();
                assertThat(first.execInContainer("id", "-u").getStdout()).isEqualTo("10001\n");
                assertThat(alerts(first, "wrong").statusCode()).isEqualTo(401);
                Running.culprit(
                                folder,
                                "ship",
                                Running.SCENARIOS.resolve("flaky-node/input.log"),
                                "--bootstrap-servers",
                                kafka.getBootstrapServers())
                        .output();
                await().atMost(Running.PATIENCE)
                        .until(() -> alerts(first, TOKEN).body().contains("repeat-offender"));

                first.getDockerClient()
                        .stopContainerCmd(first.getContainerId())
                        .withTimeout(30)
                        .exec();
                assertThat(first.getCurrentContainerInfo().getState().getExitCodeLong())
                        .as(first::getLogs)
                        .isZero();
            }
            try (GenericContainer<?> second = service(image, network)) {
                second.start();
                assertThat(alerts(second, TOKEN).body()).contains("default/node/f24", "repeat-offender");
            }
        }
    }

    private static GenericContainer<?> service(String image, Network network) {
        GenericContainer<?> service = new GenericContainer<>(image);
        service.withNetwork(network)
                .withEnv("CULPRIT_BOOTSTRAP_SERVERS", "kafka:19092")
                .withEnv("CULPRIT_HTTP_HOST", "0.0.0.0")
                .withEnv("CULPRIT_HTTP_TOKEN", TOKEN)
                .withTmpFs(Map.of("/tmp", "exec", "/var/lib/culprit", "uid=10001"))
                .withCreateContainerCmdModifier(create ->
                        create.getHostConfig().withReadonlyRootfs(true).withCapDrop(Capability.ALL))
                .withExposedPorts(8080)
                .waitingFor(Wait.forHttp("/readyz").withStartupTimeout(Running.PATIENCE));
        return service;
    }

    private static HttpResponse<String> alerts(GenericContainer<?> service, String token) throws Exception {
        URI uri = URI.create("http://" + service.getHost() + ":" + service.getMappedPort(8080) + "/api/alerts");
        return HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(uri)
                                .header("Authorization", "Bearer " + token)
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
    }
}
