package io.queuetally.topology.figures;

import static java.util.Objects.requireNonNull;

import io.queuetally.schemas.results.ApplicationCounts;
import java.math.BigInteger;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;
import org.apache.avro.specific.SpecificRecordBase;

/** Fills in a row's Avro record, by the catalogue. {@link RowRecord} reads it. */
public final class RowWriter {
  private static final int BY_NAME = -1;

  /**
   * Where a field goes. A busy cluster writes a million fields a second, too many to look each up.
   *
   * @param inner its position in {@link ApplicationCounts}, or {@link #BY_NAME}
   */
  private record Place(Field field, Figure figure, boolean ofApplications, int outer, int inner) {
    static Place of(Field field, Schema row) {
      return new Place(
          field,
          Figure.of(field),
          field.isOfApplications(),
          row.getField(field.outer()).pos(),
          field.outer().equals("applications")
              ? ApplicationCounts.getClassSchema().getField(field.inner()).pos()
              : BY_NAME);
    }
  }

  private static final Map<Section, List<Place>> PLACES = new EnumMap<>(Section.class);

  static {
    for (Section section : Section.REPORTED) {
      Schema row = section.topic().schema();
      PLACES.put(
          section, Figure.fieldsOf(section).stream().map(field -> Place.of(field, row)).toList());
    }
  }

  private final SpecificRecordBase record;
  private final RowFigures figures;
  private boolean overflow;

  private RowWriter(SpecificRecordBase record, RowFigures figures) {
    this.record = record;
    this.figures = figures;
  }

  /** The record of a row, with every field of its section. */
  public static SpecificRecord record(
      String cluster, long epoch, long revision, Series series, RowFigures figures, boolean empty) {
    Section section = series.section();
    SpecificRecordBase record = section.newRecord();
    record.put("cluster", cluster);
    record.put("epoch", epoch);
    record.put("revision", revision);
    record.put(section.nameField(), series.name());
    if (section == Section.QUEUES) {
      record.put("partition", series.partition());
    }
    RowWriter writer = new RowWriter(record, figures);
    boolean whole = series.isWhole();
    for (Place place : requireNonNull(PLACES.get(section))) {
      if (whole || !place.ofApplications) {
        writer.set(place);
      }
    }
    record.put("overflow", writer.overflow);
    record.put("empty", empty);
    return record;
  }

  /** A sum as it is published: in 64 bits, or else the most that fits. */
  public static long capped(BigInteger exact) {
    return exact.bitLength() < Long.SIZE ? exact.longValue() : Long.MAX_VALUE;
  }

  @SuppressWarnings("unchecked") // Only this method puts the maps there.
  private void set(Place place) {
    String name = place.field.inner();
    if (name == null) {
      record.put(place.outer, value(place));
      return;
    }
    Object holder = record.get(place.outer);
    if (holder == null) {
      holder = place.inner == BY_NAME ? new LinkedHashMap<>() : new ApplicationCounts();
      record.put(place.outer, holder);
    }
    if (holder instanceof ApplicationCounts counts) {
      counts.put(place.inner, value(place));
    } else if (figures.count(place.figure).signum() != 0) {
      ((Map<String, Object>) holder).put(name, value(place));
    }
  }

  private Object value(Place place) {
    return switch (place.field.shape()) {
      case COUNT -> quantity(figures.count(place.figure));
      case RESOURCES, LIMIT -> quantities(figures.resources(place.figure));
      case RATIO -> figures.ratios(place.figure);
    };
  }

  private Map<String, Long> quantities(Map<String, BigInteger> exact) {
    Map<String, Long> published = new LinkedHashMap<>(4);
    for (Map.Entry<String, BigInteger> amount : exact.entrySet()) {
      published.put(amount.getKey(), quantity(amount.getValue()));
    }
    return published;
  }

  private long quantity(BigInteger exact) {
    overflow |= exact.bitLength() >= Long.SIZE;
    return capped(exact);
  }
}
