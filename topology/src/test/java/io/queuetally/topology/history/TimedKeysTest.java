package io.queuetally.topology.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.queuetally.schemas.ResultKeys;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class TimedKeysTest {
  @Test
  void areTheKeysThatResultKeysWouldMake() {
    byte[] prefix = ResultKeys.encode("c", "a \"name\"]");
    for (long minute = 0; minute < 3000; minute++) {
      Instant start = Instant.ofEpochSecond(60 * (minute % 1100));
      assertThat(TimedKeys.of(prefix, start.toEpochMilli()))
          .isEqualTo(ResultKeys.encode("c", "a \"name\"]", start.toString()));
    }
  }
}
