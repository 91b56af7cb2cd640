package io.queuetally.topology;

import org.apache.kafka.streams.processor.api.ProcessingContext;

/**
 * Gives a stream thread as much time for its records as its last slow commit took.
 *
 * <p>Between two commits Streams may process a single record of each task. If commits outlast a
 * tick and every tick asks for one, that is all the thread ever does.
 */
final class CommitPace {
  /** All of a thread's tasks share its transaction. */
  private static final ThreadLocal<CommitPace> OF_THREAD = ThreadLocal.withInitial(CommitPace::new);

  private static final long SLOW_MILLIS = Sender.TICK.toMillis() * 3 / 4;
  private static final long LONGEST_HOLD_MILLIS = 2000;
  private static final int PROMPT_QUESTIONS = 6;

  private boolean owed;
  private int questions;
  private long questionSecond;
  private long askedAt;
  private long activeAt;
  private long heldFrom;
  private long holdMillis;

  static CommitPace ofThisThread() {
    return OF_THREAD.get();
  }

  /** A record is being processed. If that comes long after a request, the commit held it up. */
  void working(long now) {
    long gap = now - activeAt;
    if (gap >= SLOW_MILLIS && activeAt - askedAt < SLOW_MILLIS) {
      heldFrom = now;
      holdMillis = Math.min(gap, LONGEST_HOLD_MILLIS);
    }
    activeAt = now;
  }

  /**
   * Returns whether to ask for a commit now, for a question such as {@code explain} asks. After a
   * few in one second it is left to the next tick on this thread, or many questions would crowd out
   * the events.
   */
  boolean commitSoon(long now) {
    owed = true;
    questions = now / 1000 == questionSecond ? questions + 1 : 1;
    questionSecond = now / 1000;
    return questions <= PROMPT_QUESTIONS && allows(true, now);
  }

  void commitQuestion(ProcessingContext context) {
    if (commitSoon(context.currentSystemTimeMs())) {
      context.commit();
    }
  }

  /** Returns whether to ask for a commit now. */
  boolean allows(boolean wanted, long now) {
    activeAt = now;
    if (!(wanted || owed) || Math.abs(now - heldFrom) < holdMillis) {
      return false;
    }
    askedAt = now;
    owed = false;
    return true;
  }
}
