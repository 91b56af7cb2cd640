package io.queuetally.app.http;

import static java.nio.file.attribute.PosixFilePermissions.asFileAttribute;
import static java.nio.file.attribute.PosixFilePermissions.fromString;

import io.queuetally.app.cli.Failure;
import io.queuetally.app.cli.LongRunning;
import io.queuetally.app.settings.Connection;
import io.queuetally.app.settings.ConnectionOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The {@code serve} command. */
@Command(
    name = "serve",
    description = "Serve the dashboard, API, metrics and beans of a pipeline that runs elsewhere.")
public final class ServeCommand implements LongRunning {
  @Spec private CommandSpec command;
  @Mixin private ConnectionOptions connectionOptions;
  @Mixin private HttpOptions http;

  @Override
  public Integer call() throws InterruptedException {
    http.check();
    Connection connection = connectionOptions.connect();
    try (Surfaces surfaces = http.start(connection, Host.ALONE, dataDir())) {
      surfaces.awaitReady();
      PrintWriter err = command.commandLine().getErr();
      err.println("Dashboard: " + surfaces.url());
      err.flush();
      new CountDownLatch(1).await();
    }
    return 0;
  }

  /** A later {@code run} may keep its data here too, so a new folder is for this user alone. */
  private Path dataDir() {
    Path folder = connectionOptions.dataDir();
    try {
      return Files.createDirectories(folder, asFileAttribute(fromString("rwx------")));
    } catch (IOException e) {
      throw Failure.failed(
          "cannot create " + folder + " for the index of history; give another --data-dir", e);
    }
  }
}
