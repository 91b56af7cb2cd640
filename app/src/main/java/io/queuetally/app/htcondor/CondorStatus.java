package io.queuetally.app.htcondor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.queuetally.app.collect.Scheduler;
import io.queuetally.app.input.Snapshot;
import io.queuetally.app.input.Text;
import io.queuetally.schemas.EventType;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Polls a pool by running {@code condor_status}, once for slots and once for submitters. */
public final class CondorStatus implements Scheduler {
  private static final String NAME = "condor_status";
  private static final int COMPLAINT_BYTES = 4096;
  private static final String PROJECTION =
      Arrays.stream(Attribute.values()).map(Attribute::toString).collect(Collectors.joining(","));

  private final List<String> command;
  private final Duration timeout;
  private final Duration shortestLifetime;

  /**
   * @param command the program, with any arguments that choose the pool
   */
  public CondorStatus(List<String> command, Duration timeout, Duration shortestLifetime) {
    this.command = List.copyOf(command);
    this.timeout = timeout;
    this.shortestLifetime = shortestLifetime;
  }

  @Override
  public Snapshot poll(@Nullable Path saveTo) throws IOException, InterruptedException {
    Path scratch = Files.createTempDirectory("queuetally-poll");
    try {
      Path answers = saveTo == null ? scratch : saveTo;
      Path complaints = scratch.resolve("stderr");
      Snapshot snapshot = new Snapshot(EventType.SLOT, EventType.SUBMITTER);
      read(run(List.of(), answers.resolve(HtcondorFolder.SLOTS), complaints), snapshot);
      read(
          run(List.of("-submitters"), answers.resolve(HtcondorFolder.SUBMITTERS), complaints),
          snapshot);
      return snapshot;
    } finally {
      FileUtils.deleteQuietly(scratch.toFile());
    }
  }

  /** The answer goes to a file, so that none of it is believed before the exit status is known. */
  private Path run(List<String> query, Path answer, Path complaints)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(command);
    words.addAll(query);
    words.addAll(List.of("-json", "-attributes", PROJECTION));
    Process process =
        new ProcessBuilder(words)
            .redirectOutput(answer.toFile())
            .redirectError(complaints.toFile())
            .start();
    try {
      process.getOutputStream().close();
      if (!process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
        throw new IOException(
            NAME + " gave no answer within " + timeout.toMillis() + " ms; see --timeout");
      }
    } finally {
      if (process.isAlive()) {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
      }
    }
    if (process.exitValue() != 0) {
      throw new IOException(NAME + " exited with " + process.exitValue() + said(complaints));
    }
    return answer;
  }

  private void read(Path answer, Snapshot snapshot) throws IOException {
    try (InputStream bytes = Files.newInputStream(answer)) {
      new AdSnapshots(snapshot, line -> NAME, shortestLifetime)
          .addAll(AdForm.JSON, Text.reader(bytes));
    } catch (EOFException cut) {
      throw new IOException(NAME + "'s answer is cut short", cut);
    } catch (IOException bad) {
      throw new IOException(NAME + "'s answer is unreadable: " + bad.getMessage(), bad);
    }
  }

  private static String said(Path complaints) throws IOException {
    try (InputStream bytes = Files.newInputStream(complaints)) {
      String text = Text.shown(new String(bytes.readNBytes(COMPLAINT_BYTES), UTF_8));
      return text.isEmpty() ? "" : ": " + text;
    }
  }
}
