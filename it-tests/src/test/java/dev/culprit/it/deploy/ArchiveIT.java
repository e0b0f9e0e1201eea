package dev.culprit.it.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.culprit.alert.Alert;
import dev.culprit.base.Text;
import dev.culprit.it.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The two ways to get culprit without Docker, each in a folder whose name has a space. */
class ArchiveIT {
    private static final String VERSION = System.getProperty("culprit.version");

    @TempDir
    static Path folder;

    private static Path release;

    @BeforeAll
    static void unpack() throws Exception {
        Path place = Files.createDirectory(folder.resolve("my tools"));
        new Running(place, "tar", "-xzf", Running.ROOT.resolve("dist/target/culprit-" + VERSION + ".tar.gz")).output();
        release = place.resolve("culprit-" + VERSION);
    }

    @Test
    void theArchiveRunsTheDemoThroughALink() throws Exception {
        Path link = Files.createSymbolicLink(folder.resolve("culprit"), release.resolve("bin/culprit"));
        assertThat(new Running(folder, link, "--version").output()).isEqualTo("culprit " + VERSION + "\n");
        pagesF24(link);
    }

    @Test
    @Tag("programs")
    void aFreshCloneBuildsItselfAndRunsTheDemo() throws Exception {
        Path clone = folder.resolve("my clone");
        new Running(folder, "git", "clone", "-q", "--depth=1", "file://" + Running.ROOT, clone).output();
        pagesF24(clone.resolve("culprit"));
    }

    @Test
    @Tag("programs")
    void completionOffersCommandsAndTheirFlags() throws Exception {
        Path script = Files.writeString(
                folder.resolve("completion"),
                new Running(folder, release.resolve("bin/culprit"), "completion").output());
        String tab = """
                source "$0"
                COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"
                _complete_culprit
                echo "${COMPREPLY[*]}"
                """;
        assertThat(new Running(folder, "bash", "-c", tab, script, "culprit", "top").output())
                .isEqualToIgnoringWhitespace("topics");
        assertThat(new Running(folder, "bash", "-c", tab, script, "culprit", "serve", "--boot").output())
                .isEqualToIgnoringWhitespace("--bootstrap-servers");
        assertThat(new Running(folder, "zsh", "-c", "source $0 && print $_comps[culprit]", script).output())
                .contains("_complete_culprit");
    }

    @Test
    @Tag("programs")
    void systemdAcceptsTheUnitAndCulpritItsSettings() throws Exception {
        Path launcher = Files.createSymbolicLink(folder.resolve("launcher"), release.resolve("bin/culprit"));
        Path unit = Files.writeString(
                folder.resolve("culprit.service"),
                Text.read(release.resolve("deploy/systemd/culprit.service"))
                        .replace("/opt/culprit/bin/culprit", launcher.toString()));
        Running verify = new Running(folder, "systemd-analyze", "verify", unit);
        assertThat(verify.output() + verify.err()).doesNotContain("culprit.service");
        assertThat(new Running(folder, launcher, "topics", "--config", release.resolve("deploy/systemd/culprit.yaml"))
                        .output())
                .contains("culprit.lines");
    }

    private static void pagesF24(Path launcher) throws IOException, InterruptedException {
        try (Running demo = new Running(
                folder, launcher, "demo", "--once", "--format", "json", "--http-port", 0, "--kafka-port", 0)) {
            assertThat(demo.alerts())
                    .filteredOn(Alert::isPage)
                    .extracting(Alert::id)
                    .containsOnly("default/node/f24");
        }
    }
}
