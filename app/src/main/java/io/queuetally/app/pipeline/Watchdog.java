package io.queuetally.app.pipeline;

import io.queuetally.app.cli.Causes;
import io.queuetally.app.cli.Closer;
import io.queuetally.app.cli.Failure;
import io.queuetally.app.embedded.DiskSpace;
import io.queuetally.app.settings.Connection;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** Keeps checking what was checked at the start: the disk, the epoch and the registry's ids. */
final class Watchdog implements AutoCloseable {
  private static final Duration DISK_INTERVAL = Duration.ofMillis(250);
  private static final Duration SERVER_INTERVAL = Duration.ofSeconds(5);

  private final Closer threads = new Closer();
  private final Consumer<Throwable> stop;
  private volatile @Nullable String outage;

  Watchdog(Connection connection, Deployment deployment, Path disk, Consumer<Throwable> stop) {
    this.stop = stop;
    SchemaIds schemas = new SchemaIds(connection);
    DeploymentLog log = threads.add(new DeploymentLog(connection));
    repeat("disk-watch", DISK_INTERVAL, () -> DiskSpace.check(disk));
    repeat("deployment-watch", SERVER_INTERVAL, () -> checkServers(log, schemas, deployment));
  }

  /** Why the broker or the registry did not answer the last check, if so. */
  Optional<String> outage() {
    return Optional.ofNullable(outage);
  }

  private void checkServers(DeploymentLog log, SchemaIds schemas, Deployment deployment) {
    try {
      if (!log.current().orElse(deployment).id().equals(deployment.id())) {
        throw Failure.failed("the deployment has been reset; start this instance again");
      }
      schemas.check(deployment);
      outage = null;
    } catch (Failure | InterruptException e) {
      throw e;
    } catch (RuntimeException e) {
      outage = Causes.innermost(e);
    }
  }

  private void repeat(String name, Duration interval, Runnable check) {
    Thread thread =
        new Thread(
            () -> {
              try {
                while (true) {
                  Thread.sleep(interval.toMillis());
                  check.run();
                }
              } catch (InterruptedException | InterruptException e) {
                // Closed.
              } catch (RuntimeException e) {
                stop.accept(e);
              }
            },
            name);
    thread.start();
    threads.add(
        () -> {
          thread.interrupt();
          thread.join();
        });
  }

  @Override
  public void close() {
    threads.close();
  }
}
