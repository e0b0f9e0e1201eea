package dev.culprit.judge;

import dev.culprit.alert.Silenced;
import dev.culprit.alert.Subject;
import dev.culprit.evidence.Command;
import dev.culprit.fabric.FabricMap;
import dev.culprit.fabric.Names;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one decision goes by, apart from the findings.
 *
 * @param freshMs findings from this time on are new, or may have changed, since the last decision
 * @param paged the subjects whose pages are firing; chance is not asked again of them
 * @param aged the subjects of alerts that have lost evidence to the horizon; they still explain what is left of it
 * @param commands by subject
 * @param discarding the silences that discard evidence
 */
record Hearing(
        long nowMs,
        long freshMs,
        JudgeOptions options,
        FabricMap fabric,
        Facts facts,
        Set<Subject> paged,
        Set<Subject> aged,
        Map<String, Command> commands,
        Collection<Silenced> discarding) {
    /** Whether a silence says that this failure is to be held against no one. */
    boolean discards(Finding finding) {
        for (Silenced each : discarding) {
            if (each.silence().holdsAt(finding.lead().window().time())
                    && finding.subjects(finding.nodes, this).anyMatch(subject -> each.covers(subject, fabric))) {
                return true;
            }
        }
        return false;
    }

    /** An operator's word on the subject. */
    @Nullable
    Command command(Subject subject) {
        return commands.isEmpty() ? null : commands.get(subject.path());
    }

    boolean setAside(Subject subject, long timeMs) {
        Command command = command(subject);
        return command != null && timeMs <= command.time().toEpochMilli();
    }

    /** Only news may page: a case must not wake someone days later because other failures have left the horizon. */
    boolean isFresh(List<Finding> findings) {
        return findings.stream().anyMatch(finding -> finding.timeMs >= freshMs);
    }

    Subject subjectOf(String node) {
        return node.startsWith(Names.SWITCH)
                ? new Subject(Subject.Kind.SWITCH, fabric.switchName(node))
                : Subject.node(node);
    }

    Subject wholeFabric() {
        return new Subject(Subject.Kind.FABRIC, options.cluster());
    }
}
