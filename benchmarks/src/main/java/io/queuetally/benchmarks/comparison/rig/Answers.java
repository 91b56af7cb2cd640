package io.queuetally.benchmarks.comparison.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A child JVM's answers, told apart from what the JVM itself prints, as Flight Recorder does. */
@SuppressWarnings("SystemOut")
public final class Answers {
  private static final String PREFIX = "answer: ";

  /** An empty one marks the end. */
  private final BlockingQueue<Optional<String>> heard = new LinkedBlockingQueue<>();

  /** Listens to the child, and passes its other lines on to standard error. */
  Answers(Process child) {
    Thread listener = new Thread(() -> listen(child), "answers-of-" + child.pid());
    listener.setDaemon(true);
    listener.start();
  }

  /** For the child to call. */
  public static void give(Object answer) {
    System.out.println(PREFIX + answer);
  }

  /** Waits for the next answer. Empty if the child has ended. */
  Optional<String> next() throws InterruptedIOException {
    try {
      return heard.take();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  private void listen(Process child) {
    try (BufferedReader lines = child.inputReader(UTF_8)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (line.startsWith(PREFIX)) {
          heard.add(Optional.of(line.substring(PREFIX.length())));
        } else {
          System.err.println(line);
        }
      }
    } catch (IOException e) {
      // Killing the child closes the stream.
    } finally {
      heard.add(Optional.empty());
    }
  }
}
