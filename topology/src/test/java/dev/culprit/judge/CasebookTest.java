package dev.culprit.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.culprit.base.MapStore;
import dev.culprit.evidence.Window;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CasebookTest {
    @Test
    void whenItIsFullTheSenderWithMostRowsGivesWay() {
        Story story = new Story();
        IntStream.range(0, 300).forEach(at -> story.relayed("login1", "x" + at, "y" + at));
        story.seconds(60).error("f05", "f24").error("f11", "f24");
        Casebook casebook = new Casebook(new MapStore<>(), 100);

        story.take().forEach(casebook::add);

        assertThat(casebook.windows(0, Long.MAX_VALUE - 1).values())
                .hasSize(100)
                .extracting(Window::reporter)
                .contains("f05", "f11");
        assertThat(casebook.overflow()).isEqualTo(202);
    }
}
