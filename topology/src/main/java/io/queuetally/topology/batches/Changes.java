package io.queuetally.topology.batches;

import static java.util.Objects.requireNonNull;

import io.queuetally.topology.amounts.Amounts;
import io.queuetally.topology.amounts.Series;
import io.queuetally.topology.amounts.Timeline;
import io.queuetally.topology.journal.In;
import io.queuetally.topology.journal.Out;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Dated changes to series, kept encoded: they are read once for the figures and once for history.
 */
public final class Changes {
  public static final Changes NONE = new Changes(new byte[0]);

  private static final int PART_BYTES = 256 * 1024;

  /** Takes one series' change within the step that starts at {@code start}. */
  public interface Visitor {
    void visit(Series series, long start, Amounts level, Amounts area);
  }

  private final byte[] encoded;

  private Changes(byte[] encoded) {
    this.encoded = encoded;
  }

  /** The timelines, in parts that each fit a record. */
  public static List<Changes> of(Map<Series, Timeline> timelines) {
    List<Changes> parts = new ArrayList<>();
    Out out = new Out();
    timelines.forEach(
        (series, timeline) -> {
          boolean named = false;
          for (Map.Entry<Long, Timeline.Change> step : timeline.steps().entrySet()) {
            out.flag(named);
            if (!named) {
              series.write(out);
            }
            step.getValue().level().write(out.number(step.getKey()));
            step.getValue().area().write(out);
            named = out.size() < PART_BYTES;
            if (!named) {
              parts.add(new Changes(out.toBytes()));
              out.clear();
            }
          }
        });
    if (out.size() > 0) {
      parts.add(new Changes(out.toBytes()));
    }
    return parts;
  }

  public void forEach(Visitor visitor) {
    Series series = null;
    for (In in = new In(encoded); in.hasMore(); ) {
      series = in.flag() ? requireNonNull(series) : Series.read(in);
      visitor.visit(series, in.number(), Amounts.read(in), Amounts.read(in));
    }
  }

  public int bytes() {
    return encoded.length;
  }

  public void write(Out out) {
    out.bytes(encoded);
  }

  public static Changes read(In in) {
    return new Changes(in.bytes());
  }
}
