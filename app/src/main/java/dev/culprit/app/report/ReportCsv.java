package dev.culprit.app.report;

import dev.culprit.base.Text;
import dev.culprit.fabric.Port;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** A report as one row for each offender. No cell is a formula. */
public final class ReportCsv {
    private static final Pattern FORMULA = Pattern.compile("(^|[;,])(?=[\\s\"]*[-=+@＝＋－＠])");

    private ReportCsv() {}

    public static String of(Report report) {
        StringBuilder csv = new StringBuilder(row(
                "cluster",
                "kind",
                "subject",
                "level",
                "component",
                "state",
                "incidents",
                "jobs_lost",
                "jobs",
                "ports",
                "first_seen",
                "last_seen",
                "repairs",
                "relapses",
                "last_repair",
                "summary",
                "sample"));
        for (Report.Offender each : report.offenders()) {
            csv.append(row(
                    each.cluster(),
                    each.subject().kind().word(),
                    each.subject().name(),
                    each.level().word(),
                    each.component().word(),
                    each.state(),
                    each.incidents(),
                    each.jobsLost(),
                    String.join(" ", each.jobs()),
                    each.ports().stream().map(Port::describe).collect(Collectors.joining(" | ")),
                    each.firstSeen(),
                    each.lastSeen(),
                    each.repairs().size(),
                    each.relapses(),
                    each.repairs().isEmpty()
                            ? null
                            : each.repairs().get(each.repairs().size() - 1).note(),
                    each.summary(),
                    each.evidence().isEmpty()
                            ? null
                            : each.evidence().get(each.evidence().size() - 1).text()));
        }
        return csv.toString();
    }

    /** Where the separator is a semicolon, a spreadsheet starts a new cell after one, even within quotes. */
    private static String row(@Nullable Object... cells) {
        return CSVFormat.RFC4180.format(Stream.of(cells)
                        .map(cell -> cell == null
                                ? ""
                                : FORMULA.matcher(Text.printable(cell.toString()))
                                        .replaceAll("$1'"))
                        .toArray())
                + "\r\n";
    }
}
