package dev.culprit.alert;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One incident of an alert's timeline.
 *
 * @param jobs the first few of the jobs in it
 * @param jobsLost how many jobs it killed; a failure in a job that no log named counts as one
 * @param reports who named whom in the errors that decided it, the first few
 */
public record IncidentSummary(Instant time, List<String> jobs, int jobsLost, List<Report> reports) {
    public static final int MAX_JOBS = 4;
    public static final int MAX_REPORTS = 4;

    /** With no peer, the reporter's own hardware complained. */
    public record Report(
            @Nullable String reporter, @Nullable String peer) {}
}
