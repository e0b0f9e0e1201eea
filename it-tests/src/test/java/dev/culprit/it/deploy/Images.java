package dev.culprit.it.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.culprit.base.Text;
import dev.culprit.it.Running;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The images of the container tests: the official ones, unless the variables that Compose reads name others. */
final class Images {
    private Images() {}

    /** Builds the Dockerfile, and returns the image's name. */
    static String culprit(Path folder) throws IOException, InterruptedException {
        String name = "culprit:under-test";
        // An argument with no value is taken from the environment if it is there.
        new Running(folder, "docker", "build", "-q", "-t", name, "--build-arg", "BASE_IMAGE", Running.ROOT).output();
        return name;
    }

    static String kafka() {
        Matcher pinned = Pattern.compile("\\$\\{KAFKA_IMAGE:-(.+)}")
                .matcher(Text.read(Running.ROOT.resolve("docker-compose.yml")));
        assertThat(pinned.find()).isTrue();
        return System.getenv().getOrDefault("KAFKA_IMAGE", pinned.group(1));
    }
}
