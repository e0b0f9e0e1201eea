package dev.culprit.judge;

import dev.culprit.alert.Cause;
import dev.culprit.alert.Level;
import dev.culprit.alert.Subject;
import java.util.Comparator;
import java.util.List;

/**
 * A verdict before it is put into words, which is the costly part. Equal accusations give equal verdicts.
 *
 * @param findings in time order
 * @param over an outage that has ended
 */
record Accusation(Subject subject, Level level, Cause cause, Ground ground, List<Finding> findings, boolean over) {
    /** Which rule made it. */
    enum Ground {
        NODE,
        RELAPSE,
        SAME_PAIR,
        CRASH_LOOP,
        SWITCH,
        SWITCH_GONE,
        LINKS_LOST,
        FABRIC,
        START_UP,
        FLOOD,
        NOTICE
    }

    static final Comparator<Accusation> GRAVEST = Comparator.comparing(Accusation::over)
            .thenComparing(Accusation::level, Comparator.reverseOrder())
            .thenComparing(Accusation::cause)
            .thenComparing(accusation -> -accusation.latest().timeMs);

    Accusation(Subject subject, Level level, Cause cause, Ground ground, List<Finding> findings) {
        this(subject, level, cause, ground, findings, false);
    }

    Finding latest() {
        return findings.get(findings.size() - 1);
    }
}
