package io.queuetally.systemtests.faults;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.specific.SpecificRecord;

/** The numbers in a result record, under paths such as {@code pending/cpu}. Zeros are left out. */
final class Figures {
  private static final Set<String> NOT_FIGURES =
      Set.of("epoch", "revision", "containersChange", "resourcesChange");

  private Figures() {}

  static Map<String, Long> of(SpecificRecord record) {
    Map<String, Long> figures = new HashMap<>();
    collect("", record, figures);
    return figures;
  }

  static boolean anyNegative(Object value) {
    if (value instanceof SpecificRecord record) {
      return record.getSchema().getFields().stream()
          .anyMatch(
              field -> !NOT_FIGURES.contains(field.name()) && anyNegative(record.get(field.pos())));
    } else if (value instanceof Map<?, ?> map) {
      return map.values().stream().anyMatch(Figures::anyNegative);
    } else if (value instanceof List<?> list) {
      return list.stream().anyMatch(Figures::anyNegative);
    }
    return value instanceof Number number && number.doubleValue() < 0;
  }

  private static void collect(String path, Object value, Map<String, Long> figures) {
    if (value instanceof SpecificRecord record) {
      record.getSchema().getFields().stream()
          .filter(field -> !NOT_FIGURES.contains(field.name()))
          .forEach(field -> collect(join(path, field.name()), record.get(field.pos()), figures));
    } else if (value instanceof Map<?, ?> map) {
      map.forEach((name, inner) -> collect(join(path, name), inner, figures));
    } else if (value instanceof Long number && number != 0) {
      figures.put(path, number);
    }
  }

  private static String join(String path, Object name) {
    return path.isEmpty() ? name.toString() : path + "/" + name;
  }
}
