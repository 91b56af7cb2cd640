package io.queuetally.topology.history;

import static java.util.stream.Collectors.toMap;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/** The sizes of history's steps, finest first. Steps are aligned to UTC. */
public enum Resolution {
  MINUTE("1m", 60_000),
  QUARTER_HOUR("15m", 900_000),
  HOUR("1h", 3_600_000),
  DAY("1d", 86_400_000);

  private static final Map<String, Resolution> BY_LABEL =
      Arrays.stream(values()).collect(toMap(Resolution::label, one -> one));

  private final String label;
  private final long millis;

  Resolution(String label, long millis) {
    this.label = label;
    this.millis = millis;
  }

  public String label() {
    return label;
  }

  public long millis() {
    return millis;
  }

  /** The start of the step that holds this time. */
  public long startOf(long time) {
    return time - Math.floorMod(time, millis);
  }

  public static Optional<Resolution> labelled(String label) {
    return Optional.ofNullable(BY_LABEL.get(label));
  }
}
