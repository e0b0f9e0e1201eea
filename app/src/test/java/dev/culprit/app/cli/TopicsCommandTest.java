package dev.culprit.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.culprit.app.Cli;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TopicsCommandTest {
    @Test
    void offlineItFollowsTheSettingsAndSaysWhatItAssumed() {
        Cli.Result result = Cli.runIn(
                Map.of(
                        "CULPRIT_BOOTSTRAP_SERVERS", "nonsense",
                        "CULPRIT_TOPICS_PREFIX", "hpc",
                        "CULPRIT_TOPICS_PARTITIONS", "12"),
                "topics",
                "--offline");
        assertThat(result.err()).contains("assumes three brokers");
        assertThat(result.out())
                .containsPattern("hpc\\.lines +12 +3 ")
                .containsPattern("service +transactional-id +hpc- \\(prefix\\) +Write")
                .doesNotContain("culprit");
    }

    @Test
    void jsonHasALineForEachTopicAndAcl() {
        assertThat(Cli.run("topics", "--format", "json").out().lines())
                .contains(
                        "{\"type\":\"topic\",\"name\":\"culprit.alerts\",\"partitions\":1,\"replicas\":3,"
                                + "\"config\":{\"cleanup.policy\":\"compact\",\"min.insync.replicas\":\"2\"}}",
                        "{\"type\":\"acl\",\"role\":\"shipper\",\"resource\":\"topic\",\"name\":\"culprit.lines\","
                                + "\"prefixed\":false,\"operations\":[\"Write\"]}");
    }

    @Test
    void aClusterThatCannotBeAskedPointsToOffline() {
        Cli.Result result = Cli.run("topics", "--bootstrap-servers", "nonsense");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("--offline needs no cluster");
    }
}
