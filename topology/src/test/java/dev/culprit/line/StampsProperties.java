package dev.culprit.line;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class StampsProperties {
    private static final Instant NOW = Instant.parse("2026-11-10T00:00:00Z");
    private static final List<String> STAMPS = List.of(
            "2026-11-02T08:00:00.123456+00:00 f01 app: x",
            "2024-02-29T23:59:59.123456789-05:30",
            "2026-11-02T08:00:00Z x",
            "2026-11-02 8:00 PM",
            "Wednesday, September 30, 2026, 08:00:00 f01",
            "Nov 2 08:00:00 f01 app: x",
            "02/Nov/2026:08:00:00 +0100",
            "02.11.2026 08:00",
            "1793606400.5 x");
    private static final String TYPOS = "0123456789:.+-ZT ]x";

    @Property(tries = 20_000, seed = "1")
    void theShortCutsReadWhatThePatternsRead(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(STAMPS.get(random.nextInt(STAMPS.size())));
        for (int typos = random.nextInt(3); typos > 0; typos--) {
            int at = random.nextInt(text.length());
            int typo = random.nextInt(TYPOS.length());
            text.replace(at, at + random.nextInt(2), TYPOS.substring(typo, typo + random.nextInt(2)));
        }
        Stamps stamps = new Stamps(LineOptions.UTC);
        assertThat(stamps.read("1 " + text, 2, NOW))
                .as(text.toString())
                .isEqualTo(stamps.byPattern("1 " + text, 2, NOW));
    }
}
