package io.queuetally.results.history;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.queuetally.results.report.ReportJson;
import io.queuetally.topology.figures.Field;
import io.queuetally.topology.figures.Figure;
import io.queuetally.topology.figures.Hours;
import io.queuetally.topology.figures.RowFigures;
import io.queuetally.topology.figures.Series;
import io.queuetally.topology.figures.Sums;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Shapes the series of one step as the report's rows, with means for counts and quantities. */
public final class StepRows {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private StepRows() {}

  static JsonNode number(Number value) {
    return value instanceof BigInteger whole
        ? JSON.numberNode(whole)
        : JSON.numberNode(value.doubleValue());
  }

  /** Exact where it is a whole number, and otherwise a double. */
  public static JsonNode hours(Hours unit, BigInteger area) {
    return number(Areas.quotient(area, unit.area()));
  }

  /** Exact where it is a whole number. */
  public static JsonNode seconds(long millis) {
    return number(Areas.quotient(BigInteger.valueOf(millis), 1000));
  }

  /**
   * The figures that are not zero.
   *
   * @param partition the one whose capacity the series uses, in the same step
   * @param free what is available and overcommitted in the partitions that the series stands for
   */
  static ObjectNode figures(Series series, Areas areas, Areas partition, Sums free) {
    RowFigures figures =
        new RowFigures(areas.weights(), partition.weights().resources(Figure.CAPACITY), free);
    ObjectNode row = JSON.objectNode();
    // By name, with the ratios last, which an empty row does not have.
    List<Field> fields = new ArrayList<>(Figure.fieldsOf(series.section()));
    fields.sort(
        Comparator.<Field, Boolean>comparing(field -> field.shape() == Field.Shape.RATIO)
            .thenComparing(Field::path));
    for (Field field : fields) {
      Figure figure = Figure.of(field);
      if (field.shape() == Field.Shape.COUNT) {
        BigInteger weight = figures.count(figure);
        if (weight.signum() != 0) {
          holder(row, field).set(name(field), number(areas.mean(weight)));
        }
      } else if (field.shape() != Field.Shape.RATIO) {
        figures
            .resources(figure)
            .forEach(
                (resource, weight) ->
                    holder(row, field)
                        .withObjectProperty(name(field))
                        .set(resource, number(areas.mean(weight))));
      } else if (!row.isEmpty()) {
        figures
            .ratios(figure)
            .forEach(
                (resource, ratio) ->
                    row.withObjectProperty(field.path()).set(resource, ReportJson.row(ratio)));
      }
    }
    if (areas.started() != 0) {
      row.put("started", areas.started()).set("waitSeconds", seconds(areas.waitMillis()));
    }
    return row;
  }

  private static ObjectNode holder(ObjectNode row, Field field) {
    return field.inner() == null ? row : row.withObjectProperty(field.outer());
  }

  private static String name(Field field) {
    return requireNonNullElse(field.inner(), field.outer());
  }
}
