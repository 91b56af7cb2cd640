package io.queuetally.systemtests.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.queuetally.results.ResultReader;
import io.queuetally.schemas.results.UserRow;
import java.time.Duration;
import java.util.function.Function;

/** The users' rows of a live scheduler's cluster. */
public final class Users {
  private Users() {}

  /** Waits until the rows, each put into words, are these. */
  public static void awaitRows(
      ResultReader results,
      Duration patience,
      Function<UserRow, String> words,
      String... expected) {
    await()
        .pollInSameThread()
        .atMost(patience)
        .untilAsserted(
            () ->
                assertThat(
                        results.next(Duration.ZERO).clusters().stream()
                            .flatMap(cluster -> cluster.users().stream())
                            .map(words))
                    .containsExactly(expected));
  }
}
