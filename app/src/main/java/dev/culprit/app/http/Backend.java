package dev.culprit.app.http;

import dev.culprit.app.board.Board;
import dev.culprit.app.board.Desk;
import dev.culprit.app.board.Pulse;
import org.jspecify.annotations.Nullable;

/** What HTTP shows of the service. A problem is a sentence; null means that there is none. */
public interface Backend {
    @Nullable
    String whyDead();

    @Nullable
    String whyNotReady();

    /** Null until the topics have been read. */
    @Nullable
    Board board();

    /** Null until the brokers have told it. */
    @Nullable
    Pulse pulse();

    /** Whether this instance holds the judge, and with it the notifiers. */
    boolean isJudging();

    Desk desk(Board board);
}
