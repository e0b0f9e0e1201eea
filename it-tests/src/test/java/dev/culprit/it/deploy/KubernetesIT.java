package dev.culprit.it.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("programs")
class KubernetesIT {
    @Test
    void aServiceAccountMayNotCordonUnlessGranted(@TempDir Path folder) throws Exception {
        try (ApiServer server = ApiServer.start(folder)) {
            assertThat(server.kubectl("auth", "can-i", "patch", "nodes")).startsWith("yes");
            assertThat(server.tryKubectl("", "auth", "can-i", "patch", "nodes", "--as=system:serviceaccount:a:b")
                            .out())
                    .startsWith("no");
        }
    }
}
