package io.queuetally.topology.batches;

import io.queuetally.topology.figures.Amounts;
import io.queuetally.topology.figures.Series;
import io.queuetally.topology.figures.Timeline;
import io.queuetally.topology.history.Resolution;
import io.queuetally.topology.storage.Format;
import io.queuetally.topology.storage.In;
import io.queuetally.topology.storage.Out;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Changes to series, kept encoded. The figures read only each series' net change, and history only
 * its steps. A series may come more than once, and its steps in any order.
 */
public final class Changes {
  public static final Changes NONE = new Changes(new byte[0], true);

  private static final int PART_BYTES = 256 * 1024;

  private final byte[] encoded;

  /** False for those of the first format, whose steps are the finest that were kept. */
  private final boolean inMinutes;

  private Changes(byte[] encoded, boolean inMinutes) {
    this.inMinutes = inMinutes;
    this.encoded = encoded;
  }

  public void forEachNetChange(BiConsumer<Series, Amounts> action) {
    for (In in = new In(encoded); in.hasMore(); in.skip(in.count())) {
      action.accept(Series.read(in), Amounts.read(in));
    }
  }

  /** Gives each series, with a decoder that adds its steps to a timeline of minutes. */
  public void forEachSeries(Resolution finest, BiConsumer<Series, Consumer<Timeline>> action) {
    long stepMillis = (inMinutes ? Resolution.MINUTE : finest).millis();
    for (In in = new In(encoded); in.hasMore(); ) {
      Series series = Series.read(in);
      Amounts.read(in);
      In part = in.part();
      action.accept(
          series,
          timeline -> {
            Amounts level = new Amounts();
            Amounts area = new Amounts();
            for (In steps = part.fork(); steps.hasMore(); ) {
              timeline.add(
                  steps.number() + stepMillis, level.replaceWith(steps), area.replaceWith(steps));
            }
          });
    }
  }

  public int bytes() {
    return encoded.length;
  }

  public void write(Out out) {
    out.bytes(encoded).flag(inMinutes);
  }

  public static Changes read(In in) {
    return new Changes(in.bytes(), in.version() > Format.FIRST && in.flag());
  }

  /** Collects changes in parts that each fit a record. */
  public static final class Builder {
    private final boolean withSteps;
    private final List<Changes> parts = new ArrayList<>();
    private Out open = new Out();

    public Builder(boolean withSteps) {
      this.withSteps = withSteps;
    }

    public OfSeries begin(Series series) {
      return new OfSeries(this, series);
    }

    /** Takes the parts of the series that have been finished, and starts over. */
    public List<Changes> take() {
      closePart();
      List<Changes> taken = List.copyOf(parts);
      parts.clear();
      return taken;
    }

    private void closePart() {
      if (open.size() > 0) {
        parts.add(new Changes(open.toBytes(), true));
        open = new Out();
      }
    }
  }

  /** One series' share of a builder. */
  public static final class OfSeries {
    private final Builder builder;
    private final Series series;
    private final Amounts net = new Amounts();
    private final Out steps = new Out();

    private OfSeries(Builder builder, Series series) {
      this.builder = builder;
      this.series = series;
    }

    /** Adds a change of the level and of the area within the step that begins at this time. */
    public void add(long start, Amounts level, Amounts area) {
      net.add(level, 1);
      if (builder.withSteps && !(level.isEmpty() && area.isEmpty())) {
        level.write(steps.number(start));
        area.write(steps);
        if (steps.size() >= PART_BYTES) {
          finish();
        }
      }
    }

    /** Hands over what has been added so far. */
    public void finish() {
      if (!net.isEmpty() || steps.size() > 0) {
        series.write(builder.open);
        net.write(builder.open);
        builder.open.bytes(steps);
        net.clear();
        steps.clear();
        if (builder.open.size() >= PART_BYTES) {
          builder.closePart();
        }
      }
    }
  }
}
