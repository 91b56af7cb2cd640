package io.queuetally.results;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;

/**
 * The rounds in which one thread reads topics to their end. A question waits for a round that began
 * after it was asked, so that its answer includes everything that was committed before.
 */
public final class ReadRounds {
  /** A reader that has stood still this long has lost Kafka, and waiting would not help. */
  public static final Duration USUAL_STALL = Duration.ofSeconds(5);

  private final long stallNanos;
  private long begun;
  private long ended;
  private volatile boolean wanted;
  private volatile boolean working;
  private volatile long movedAt = System.nanoTime();

  public ReadRounds(Duration stall) {
    stallNanos = stall.toNanos();
  }

  /** Runs one round, which must also make what it has read visible. */
  public void run(Runnable round) {
    synchronized (this) {
      begun++;
      wanted = false;
      moved();
    }
    round.run();
    synchronized (this) {
      ended = begun;
      moved();
      notifyAll();
    }
  }

  /** Says that a long round is still getting on. */
  public void moved() {
    movedAt = System.nanoTime();
  }

  /** Runs work that needs no Kafka, and so is not taken for a stall however long it lasts. */
  public void work(Runnable work) {
    working = true;
    try {
      work.run();
    } finally {
      moved();
      working = false;
    }
  }

  /** Whether a question waits for the next round. */
  public boolean isWanted() {
    return wanted;
  }

  /** Rests between two rounds, but only until the next is wanted. */
  public synchronized void pause(Duration longest) throws InterruptedException {
    long until = System.nanoTime() + longest.toNanos();
    // A rest is no stall, however long it lasts.
    working = true;
    try {
      for (long left = longest.toNanos(); left > 0 && !wanted; left = until - System.nanoTime()) {
        NANOSECONDS.timedWait(this, left);
      }
    } finally {
      moved();
      working = false;
    }
  }

  /**
   * Waits for a whole new round, unless the reader has stalled. Returns false if, after this long,
   * it is still working through what came before.
   */
  public synchronized boolean awaitNext(Duration longest) throws InterruptedException {
    long needed = begun + 1;
    long until = System.nanoTime() + longest.toNanos();
    wanted = true;
    notifyAll();
    while (ended < needed) {
      long now = System.nanoTime();
      long untilStalled = working ? stallNanos : movedAt + stallNanos - now;
      if (untilStalled <= 0) {
        return true;
      } else if (until - now <= 0) {
        return false;
      }
      NANOSECONDS.timedWait(this, Math.min(untilStalled, until - now));
    }
    return true;
  }
}
