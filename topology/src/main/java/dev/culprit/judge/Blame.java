package dev.culprit.judge;

import dev.culprit.alert.Subject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** From the findings in the horizon to one accusation per subject: outages, then nodes, then switches, then notices. */
final class Blame {
    static final Comparator<Finding> IN_TIME = Comparator.comparingLong((Finding finding) -> finding.timeMs)
            .thenComparing(finding -> finding.incident.id());

    private Blame() {}

    /** The findings are in time order. */
    static Map<Subject, Accusation> of(List<Finding> findings, Hearing hearing) {
        Set<Finding> open = new LinkedHashSet<>(findings);
        open.removeIf(hearing::discards);
        List<Accusation> all = new ArrayList<>(Floods.among(open, hearing));
        all.addAll(Outages.among(open, hearing));
        if (!hearing.commands().isEmpty()) {
            open.removeIf(finding -> isSetAside(finding, hearing));
        }
        Set<Finding> looping = CrashLoops.among(open);
        looping.forEach(open::remove);
        List<Accusation> nodes = Nodes.among(open, hearing);
        all.addAll(Switches.among(open, nodes, hearing));
        all.addAll(nodes);
        all.addAll(Notices.of(open, findings, hearing));
        all.addAll(Notices.ofLoops(looping, hearing));

        Map<Subject, Accusation> gravest = new HashMap<>();
        for (Accusation accusation : all) {
            if (!hearing.setAside(accusation.subject(), accusation.latest().timeMs)) {
                gravest.merge(
                        accusation.subject(),
                        accusation,
                        (one, other) -> Accusation.GRAVEST.compare(one, other) <= 0 ? one : other);
            }
        }
        return gravest;
    }

    private static boolean isSetAside(Finding finding, Hearing hearing) {
        return finding.subjects(finding.candidates, hearing)
                .anyMatch(subject -> hearing.setAside(subject, finding.timeMs));
    }
}
