package io.queuetally.topology.figures;

import java.math.BigDecimal;
import java.time.Duration;

/** The resource-hours of usage reports and application records. */
public enum Hours {
  CORE("coreHours", "cpu", 1000),
  GIB("gibHours", "memory", 1L << 30),
  GPU("gpuHours", "gpu", 1);

  private final String field;
  private final String resource;
  private final long area;

  Hours(String field, String resource, long unit) {
    this.field = field;
    this.resource = resource;
    area = unit * Duration.ofHours(1).toMillis();
  }

  public String field() {
    return field;
  }

  public String resource() {
    return resource;
  }

  /** One of these, in the resource's unit times milliseconds. */
  public long area() {
    return area;
  }

  /** One of these, in the resource's unit times seconds, as schedulers account for it. */
  public BigDecimal seconds() {
    return BigDecimal.valueOf(area / 1000);
  }
}
