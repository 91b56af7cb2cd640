package io.queuetally.topology;

import org.junit.jupiter.api.AfterEach;

/** Gives each test a fresh topology with no history. */
abstract class DriverTest {
  final Driver driver = new Driver();

  @AfterEach
  void close() {
    driver.close();
  }
}
