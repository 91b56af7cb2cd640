package io.queuetally.results.history;

import io.queuetally.results.BadQuestion;
import io.queuetally.topology.figures.Hours;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one of each of the resource-hours costs. */
public record Prices(Map<Hours, BigDecimal> each) {
  public static final Prices NONE = new Prices(Map.of());

  /** From text such as {@code coreHours=0.02,gpuHours=1.5}; null is none. */
  public static Prices parse(@Nullable String text) {
    Map<Hours, BigDecimal> each = new EnumMap<>(Hours.class);
    for (String price : text == null ? new String[0] : text.split(",", -1)) {
      String[] parts = price.strip().split("=", 2);
      Hours hours =
          Stream.of(Hours.values())
              .filter(one -> one.field().equals(parts[0]))
              .findFirst()
              .orElseThrow(
                  () ->
                      BadQuestion.malformed(
                          "'%s' cannot be priced; give coreHours, gibHours or gpuHours, as in coreHours=0.02"
                              .formatted(parts[0])));
      if (parts.length < 2 || !parts[1].matches("\\d{1,15}(\\.\\d{0,15})?|\\.\\d{1,15}")) {
        throw BadQuestion.malformed(
            "'%s' is not a price such as %s=0.02".formatted(price, parts[0]));
      } else if (each.put(hours, new BigDecimal(parts[1])) != null) {
        throw BadQuestion.malformed(parts[0] + " has two prices");
      }
    }
    return new Prices(each);
  }

  /** From the exact areas, so that it is rounded only once. */
  double cost(Used used) {
    BigDecimal cost = BigDecimal.ZERO;
    for (Map.Entry<Hours, BigDecimal> price : each.entrySet()) {
      cost =
          cost.add(
              new BigDecimal(used.area(price.getKey()))
                  .multiply(price.getValue())
                  .divide(BigDecimal.valueOf(price.getKey().area()), MathContext.DECIMAL128));
    }
    return cost.doubleValue();
  }
}
