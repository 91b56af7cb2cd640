package io.queuetally.benchmarks.applications;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.queuetally.app.kafka.Connection;
import io.queuetally.app.kafka.DataFolder;
import io.queuetally.app.kafka.EmbeddedKafka;
import io.queuetally.app.server.Access;
import io.queuetally.app.server.HostProcess;
import io.queuetally.app.server.RequestGuard;
import io.queuetally.app.server.WebServer;
import io.queuetally.results.database.DatabasePlace;
import io.queuetally.results.history.Range;
import io.queuetally.schemas.KafkaCalls;
import io.queuetally.topology.TopicPlan;
import io.queuetally.topology.history.HistorySettings;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.Producer;

/**
 * Has a server follow a year of finished applications, 5 million unless its argument says
 * otherwise, and times its API over HTTP. The broker shares the heap. Exits with 1 if an answer is
 * wrong or a median misses its target.
 */
@SuppressWarnings("SystemOut")
public final class ApplicationsBenchmark {
  private static final String DECEMBER = "month=2026-12&time-zone=Europe/Rome";
  private static final Range IN_UTC =
      new Range(
          Instant.parse("2026-11-30T23:00:00Z").toEpochMilli(),
          Instant.parse("2026-12-31T23:00:00Z").toEpochMilli());
  private static final String CHARGEBACK = "usage?by=user,queue&price=coreHours=0.02&";
  private static final int PARTS = 5;

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final WebServer server;

  private ApplicationsBenchmark(WebServer server) {
    this.server = server;
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    int applications = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 5_000_000;
    boolean met;
    try (EmbeddedKafka kafka = EmbeddedKafka.temporary()) {
      Connection connection =
          kafka
              .connection()
              .withDefaults(Map.of("compression.type", "lz4", "batch.size", "262144"));
      try (Admin admin = Admin.create(connection.kafkaSettings())) {
        KafkaCalls.await(
            admin
                .createTopics(TopicPlan.of(connection.topics(), 1, HistorySettings.DEFAULT))
                .all());
      }
      DatabasePlace place = DataFolder.databaseIn(kafka.dataDir(), connection);
      try (WebServer server = serve(connection, place);
          Producer<byte[], byte[]> producer = connection.newProducer()) {
        ApplicationsBenchmark benchmark = new ApplicationsBenchmark(server);
        FinishedYear year = new FinishedYear(connection, producer, applications, IN_UTC);
        benchmark.load(year, producer, place);
        benchmark.check(year);
        met = benchmark.measure();
      }
      long began = System.nanoTime();
      try (WebServer again = serve(connection, place)) {
        new ApplicationsBenchmark(again).get("applications?user=user0");
        System.out.printf(
            "A restarted server answers after %.1f s%n", (System.nanoTime() - began) / 1e9);
      }
    }
    System.exit(met ? 0 : 1);
  }

  private static WebServer serve(Connection connection, DatabasePlace place)
      throws InterruptedException {
    WebServer server =
        new WebServer(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            new RequestGuard(Access.ANONYMOUS, List.of()),
            connection,
            HostProcess.ALONE,
            place);
    server.awaitReady();
    return server;
  }

  private void load(FinishedYear year, Producer<byte[], byte[]> producer, DatabasePlace place)
      throws IOException, InterruptedException {
    long began = System.nanoTime();
    for (int day = 0; day < FinishedYear.DAYS; day++) {
      year.write(day);
      if ((day + 1) % (FinishedYear.DAYS / PARTS) == 0) {
        producer.flush();
        get("applications?limit=1");
        System.gc();
        System.out.printf(
            "%,d records and %,d steps after %.0f s: %,d MiB on disk, %d MiB of heap in use%n",
            year.written,
            year.steps,
            (System.nanoTime() - began) / 1e9,
            PathUtils.sizeOfDirectory(place.folder()) >> 20,
            ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20);
      }
    }
  }

  private void check(FinishedYear year) throws IOException, InterruptedException {
    JsonNode rows = new ObjectMapper().readTree(get(CHARGEBACK + DECEMBER)).path("rows");
    double hours = rows.valueStream().mapToDouble(row -> row.path("coreHours").asDouble()).sum();
    long starts =
        rows.valueStream()
            .filter(row -> row.hasNonNull("waitP90Seconds"))
            .mapToLong(row -> row.path("started").asLong())
            .sum();
    long total = new ObjectMapper().readTree(get("applications?user=user0")).path("total").asLong();
    if (Math.abs(hours - year.checkedCoreMillis / 3.6e6) > 1e-3
        || starts != year.checkedStarts
        || total != year.ofFirstUser) {
      throw new IllegalStateException(
          "the answers differ from the recount: " + List.of(hours, starts, total));
    }
    System.out.printf(
        "%nDecember has %,d rows and %,d starts, and equals the recount.%n%n", rows.size(), starts);
  }

  private boolean measure() throws IOException, InterruptedException {
    System.out.printf("%-48s %10s %10s %12s%n", "question", "median ms", "worst ms", "mean CPU ms");
    double page =
        time(
            "a page of one user's applications",
            50,
            run -> "applications?user=user" + run * 37 % FinishedYear.USERS);
    time(
        "the same, by core-hours",
        50,
        run -> "applications?sort=coreHours&user=user" + run * 41 % FinishedYear.USERS);
    time("a page of all applications", 5, run -> "applications");
    time("a page of a twentieth of the queues", 5, run -> "applications?queue=dept" + run);
    time(
        "the largest alive in an hour, a month ago",
        5,
        run -> "applications?to=2026-12-01&last=1h&sort=coreHours");
    double month =
        time("a month by user and queue, in Rome's time", 9, run -> CHARGEBACK + DECEMBER);
    time("a month by user and queue, in UTC", 9, run -> CHARGEBACK + "month=2026-0" + (1 + run));
    time("a month by user", 5, run -> "usage?by=user&" + DECEMBER);
    time("a month by queue", 5, run -> "usage?by=queue&" + DECEMBER);
    time("the year by user and queue", 1, run -> CHARGEBACK + "last=365d");
    System.out.printf(
        "Targets: a user's page under 200 ms, and a month by user and queue under 1,000 ms. Load average: %.1f%n",
        ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
    return page < 200 && month < 1000;
  }

  private double time(String label, int runs, IntFunction<String> path)
      throws IOException, InterruptedException {
    double[] millis = new double[runs];
    Duration before = cpu();
    for (int run = 0; run < runs; run++) {
      long began = System.nanoTime();
      get(path.apply(run));
      millis[run] = (System.nanoTime() - began) / 1e6;
    }
    Arrays.sort(millis);
    System.out.printf(
        "%-48s %10.0f %10.0f %12d%n",
        label, millis[runs / 2], millis[runs - 1], cpu().minus(before).toMillis() / runs);
    return millis[runs / 2];
  }

  /** Asks again while the server is still reading what was written. */
  private byte[] get(String path) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(server.url() + "api/v1/" + path)).build();
    HttpResponse<byte[]> response;
    do {
      response = client.send(request, HttpResponse.BodyHandlers.ofByteArray());
    } while (response.headers().firstValue("Retry-After").isPresent());
    if (response.statusCode() != 200) {
      throw new IllegalStateException(path + ": " + new String(response.body(), UTF_8));
    }
    return response.body();
  }

  private static Duration cpu() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }
}
