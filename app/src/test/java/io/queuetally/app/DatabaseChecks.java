package io.queuetally.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.queuetally.app.kafka.Connection;
import io.queuetally.app.kafka.DataFolder;
import io.queuetally.app.server.Served;
import io.queuetally.results.BadQuestion;
import io.queuetally.results.CommittedLog;
import io.queuetally.results.applications.ApplicationFilter;
import io.queuetally.results.applications.ApplicationQueries;
import io.queuetally.results.applications.QueueTotals;
import io.queuetally.results.database.ResultDatabase;
import io.queuetally.results.database.Sql;
import io.queuetally.results.history.Breakdown;
import io.queuetally.results.history.HistoryQueries;
import io.queuetally.results.history.Prices;
import io.queuetally.results.history.Span;
import io.queuetally.results.history.UsageCounters;
import io.queuetally.schemas.KafkaCalls;
import io.queuetally.schemas.ResultKeys;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.Topics;
import io.queuetally.schemas.results.ApplicationRecord;
import io.queuetally.schemas.results.ApplicationStart;
import io.queuetally.schemas.results.ClusterRevision;
import io.queuetally.schemas.results.HistoryFigure;
import io.queuetally.schemas.results.HistoryStep;
import io.queuetally.schemas.serde.AvroSerdes;
import io.queuetally.topology.figures.Hours;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.serialization.Serde;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The database against result topics that the test writes itself, so that it can stop between any
 * two records. Run by {@link ApplicationsCommandTest}, on its broker.
 */
abstract class DatabaseChecks {
  private static final Instant DAY = Instant.parse("2026-01-05T00:00:00Z");
  private static final List<ResultTopic> TOPICS =
      List.of(ResultTopic.CLUSTERS, ResultTopic.HISTORY, ResultTopic.APPLICATIONS);
  private static final String ANA = "[\"root.a\",\"ana\"]";

  private final Connection connection;
  private Producer<byte[], byte[]> producer;
  private Serde<SpecificRecord> serde;
  private long epoch = 1;
  private Instant earliest = DAY;

  @TempDir Path folder;

  DatabaseChecks(Connection broker) {
    connection = new Connection(broker.settings(), new Topics(UUID.randomUUID() + "."));
  }

  /** Two days in which ana has one core in root.a. Her one application waited a minute. */
  @BeforeEach
  void write() {
    createTopics();
    producer = connection.newProducer();
    serde = AvroSerdes.create(connection.serdeSettings());
    step("queues", "root", "*", 0, 1, 1);
    step("usage", ANA, "", 0, 1, 0);
    record("j1", 0);
    revision(Instant.EPOCH, 2);
  }

  @AfterEach
  void close() {
    producer.close();
  }

  @Test
  void itGoesOnFromItsOffsetsAndReadsNothingTwice() throws SQLException {
    assertThat(ids()).containsExactly("j1");
    change("UPDATE records SET id = 'as stored'");
    record("j2", 1);

    assertThat(ids()).containsExactly("j2", "as stored");
  }

  @Test
  void aFileThatIsOverwrittenDamagedOrOfAnotherReleaseIsRebuilt() throws IOException, SQLException {
    ids();
    Files.writeString(file(), "not a database".repeat(1000));
    assertThat(ids()).containsExactly("j1");

    change("UPDATE records SET id = 'as stored'; PRAGMA user_version = 2");
    assertThat(ids()).containsExactly("j1");

    // Only a query meets this damage, and the command asks again.
    change("UPDATE steps SET figures = x'ff'");
    Path settings =
        Files.write(
            folder.resolve("settings"),
            connection.settings().entrySet().stream().map(Object::toString).toList());
    CommandRun history =
        CommandRun.queuetally(
            "history",
            "--usage",
            "--by=user,queue",
            "--last=2d",
            "--csv",
            "--config",
            settings,
            "--topic-prefix",
            connection.topics().prefix(),
            "--data-dir",
            folder);
    assertThat(history.out()).as("%s", history).contains("c,ana,root.a,48,");
  }

  @Test
  void itIsRebuiltIfDeletionsMayHaveBeenCompactedAwayOrTheTopicsAreNew() throws SQLException {
    ids();
    change("UPDATE records SET id = 'as stored'; UPDATE progress SET read_at = 0");
    assertThat(ids()).as("nothing has been written since").containsExactly("as stored");

    change("UPDATE progress SET read_at = 0");
    record("j2", 1);
    assertThat(ids()).containsExactly("j2", "j1");

    change("UPDATE records SET user = 'as stored'; UPDATE positions SET topic_id = 'deleted'");
    assertThat(usersOfRecords()).containsOnly("ana");
  }

  @Test
  void aNewEpochVoidsTheRecordsAndStepsOfTheOld() {
    ids();
    epoch = 2;
    record("j2", 1);
    revision(Instant.EPOCH, 2);
    epoch = 1;
    record("straggler", 1);

    assertThat(ids()).containsExactly("j2");
    assertThat(usage("user,queue")).containsExactly("ana 0 1 60");
  }

  @Test
  void aServerAndACommandShareAFileWhichTheServerReplacesIfItIsLost() throws IOException {
    try (ResultDatabase server = follow()) {
      record("j2", 1);
      assertThat(ids()).containsExactly("j2", "j1");
      assertThat(totals(server, totals -> totals.waits("c", "root.a").seconds())).isEqualTo(120);

      Files.delete(file());
      await()
          .atMost(Served.PATIENCE)
          .ignoreException(BadQuestion.class)
          .until(() -> totals(server, totals -> totals.waits("c", "root.a").seconds()) == 120);
    }
  }

  @Test
  void aQueryDoesNotSeeWhatIsWrittenWhileItRuns() {
    ToLongFunction<Sql> count = sql -> sql.number("SELECT count(*) FROM records");
    long during =
        open()
            .read(
                sql -> {
                  record("j2", 1);
                  assertThat(ids()).hasSize(2);
                  return count.applyAsLong(sql);
                });

    assertThat(during).isEqualTo(1);
  }

  @Test
  void countersFallNeitherWhenRecordsExpireNorWhenHistoryIsRevisedButEndWithTheCluster() {
    try (ResultDatabase server = follow()) {
      await().atMost(Served.PATIENCE).until(() -> coreHours(server) == 48);
      send(ResultTopic.APPLICATIONS, null, "c", "j1");
      step("usage", ANA, "", 1, 0, 0);
      revision(Instant.EPOCH, 3);
      await()
          .atMost(Served.PATIENCE)
          .until(
              () ->
                  server.read(sql -> sql.number("SELECT cpu FROM series_totals"))
                      == 24 * Hours.CORE.area());

      assertThat(coreHours(server)).isEqualTo(48);
      assertThat(totals(server, totals -> totals.waits("c", "root.a").seconds())).isEqualTo(60);

      send(ResultTopic.CLUSTERS, null, "c");
      assertThat(coreHours(server)).isZero();
      assertThat(totals(server, totals -> totals.waits("c", "root.a").seconds())).isZero();
    }
  }

  @Test
  void whatTheFirstReleaseStoredIsOneNamedRowAndSpoilsThePercentiles() {
    step("queues", "root", "*", 0, 3, 5);
    step("queues", "root", "*", 1, 1, 0);
    revision(DAY.plus(Duration.ofDays(1)), 2);

    assertThat(usage("user,queue")).containsExactly("ana 48 1 null", "(no breakdown) 48 4 null");
    assertThat(usage("queue")).containsExactly(" 96 5 null");
  }

  @Test
  void aPassThatIsHalfWrittenMakesNoNamedRow() {
    step("queues", "root", "*", 0, 3, 1);
    assertThat(usage("user,queue")).containsExactly("ana 48 1 60");

    step("usage", ANA, "", 0, 5, 0);
    revision(DAY.plus(Duration.ofDays(1)), 2);
    assertThat(usage("user,queue")).containsExactly("ana 240 1 60");
  }

  @Test
  void whatTheFirstReleaseHadCountedButNotWrittenIsInTheNamedRowToo() {
    step("queues", "root", "*", 1, 3, 0);
    revision(DAY.plus(Duration.ofDays(1)), 2);

    assertThat(usage("user,queue")).containsExactly("ana 48 1 60", "(no breakdown) 48 0 null");
  }

  @Test
  void startsFromBeforeACutAreInNoRow() {
    record("j2", 7);
    earliest = DAY.plus(Duration.ofHours(6));
    revision(Instant.EPOCH, 2);

    assertThat(usage("user,queue")).singleElement().asString().endsWith(" 1 60");
  }

  @Test
  void sumsAreNotCompleteWhileABacklogIsBeingWritten() {
    assertThat(report(null).get("complete").asBoolean()).isTrue();
    step("queues", "root", "*", 3, 1, 0);
    assertThat(report(null).get("complete").asBoolean()).isFalse();
    revision(Instant.EPOCH, 3);
    assertThat(report(null).get("complete").asBoolean()).isTrue();

    IntStream.range(0, 11).forEach(job -> record("late" + job, 30));
    assertThat(report(null).get("complete").asBoolean()).isFalse();
  }

  @Test
  void aPoolIsReportedByItsSlotsThoughItHasJobs() {
    step("groups", "Total", "", 0, 1, 0);

    assertThat(report(null).get("section").asText()).isEqualTo("groups");
    assertThat(usage("queue")).containsExactly(" 48 1 60");
  }

  @Test
  void anEvictedApplicationWaitsFromItsEviction() {
    Instant evicted = DAY.plus(Duration.ofHours(47));
    send(
        ResultTopic.APPLICATIONS,
        running("j1", 0)
            .setState("PENDING")
            .setCount(1)
            .setReason("UNKNOWN")
            .setWaitingAgainSince(evicted)
            .build(),
        "c",
        "j1");

    assertThat(page().at("/applications/0/waitSeconds").asInt()).isEqualTo(3600);
    assertThat(totals(open(), totals -> totals.oldestWaitSeconds("c", "root.a"))).isEqualTo(3600);
  }

  @Test
  void aPauseIsSafeForAsLongAsTheTopicsKeptDeletionsBeforeAndAfterIt() throws SQLException {
    String twoDaysPass =
        "UPDATE records SET user = 'as stored'; UPDATE progress SET read_at = read_at - 172800000";
    ids();
    configure(TopicConfig.DELETE_RETENTION_MS_CONFIG, "864000000");
    change(twoDaysPass);
    record("j2", 1);
    assertThat(usersOfRecords()).containsExactly("ana", "ana");

    change(twoDaysPass);
    record("j3", 2);
    assertThat(usersOfRecords()).containsExactly("ana", "as stored", "as stored");
  }

  @Test
  void aCutExactlyWhereItStoppedReadingEmptiesItOnce() throws SQLException {
    try (ResultDatabase server = follow();
        Admin admin = Admin.create(connection.kafkaSettings())) {
      KafkaCalls.await(
          admin
              .deleteRecords(
                  TOPICS.stream()
                      .collect(
                          Collectors.toMap(
                              topic -> new TopicPartition(connection.topics().name(topic), 0),
                              topic -> RecordsToDelete.beforeOffset(-1))))
              .all());

      await()
          .atMost(Served.PATIENCE)
          .ignoreException(BadQuestion.class)
          .until(() -> server.read(sql -> sql.number("SELECT count(*) FROM records")) == 0);
    }
    change("UPDATE progress SET epoch = 7");
    long kept = open().read(sql -> sql.number("SELECT epoch FROM progress"));
    assertThat(kept).isEqualTo(7);
  }

  @Test
  void readersThatRunFindNewPartitions() {
    try (ResultDatabase server = follow();
        Admin admin = Admin.create(connection.kafkaSettings());
        CommittedLog log =
            new CommittedLog(
                connection.kafkaSettings(),
                List.of(connection.topics().name(ResultTopic.APPLICATIONS)),
                Served.PATIENCE)) {
      String topic = connection.topics().name(ResultTopic.APPLICATIONS);
      List<Integer> partitions = new ArrayList<>();
      log.readToEnd(record -> partitions.add(record.partition()));
      KafkaCalls.await(admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(2))).all());
      KafkaCalls.await(
          producer.send(
              new ProducerRecord<>(
                  topic,
                  1,
                  ResultKeys.encode("c", "j2"),
                  serde.serializer().serialize(topic, running("j2", 1).build()))));

      await()
          .atMost(Served.PATIENCE)
          .ignoreException(BadQuestion.class)
          .until(() -> server.read(sql -> sql.number("SELECT count(*) FROM records")) == 2);
      await()
          .pollInSameThread()
          .atMost(Served.PATIENCE)
          .until(() -> log.isAtEnd() && log.addNewPartitions());
      log.readToEnd(record -> partitions.add(record.partition()));
      assertThat(partitions).containsExactly(0, 1);
    }
  }

  @Test
  void whileCopyingFailsQuestionsAreRefusedWithTheCause() {
    try (ResultDatabase server =
        ResultDatabase.follow(
            connection.kafkaSettings(),
            connection.topics(),
            DataFolder.databaseIn(folder, connection),
            sql -> {
              throw new IllegalStateException("the disk is full");
            })) {
      await()
          .atMost(Served.PATIENCE)
          .untilAsserted(
              () ->
                  assertThatThrownBy(() -> coreHours(server))
                      .isInstanceOf(BadQuestion.class)
                      .hasMessageContaining("the disk is full"));
      assertThat(server.isLoaded()).isFalse();
    }
  }

  @Test
  void theStartsOfExpiredRecordsGoToTheNamedRow() {
    send(ResultTopic.APPLICATIONS, null, "c", "j1");

    assertThat(usage("user,queue")).containsExactly("ana 48 0 null", "(no breakdown) 0 1 null");
  }

  private JsonNode report(@Nullable String by) {
    return new HistoryQueries(open(), Clock.systemUTC())
        .usage("c", Breakdown.parse(by), Prices.NONE, Span.parse("2d", null, null, null));
  }

  private List<String> usage(String by) {
    return report(by)
        .path("rows")
        .valueStream()
        .map(
            row ->
                Stream.of("user", "coreHours", "started", "waitP90Seconds")
                    .map(field -> row.path(field).asText())
                    .collect(joining(" ")))
        .toList();
  }

  private List<String> ids() {
    return page().findValuesAsText("id");
  }

  private List<String> usersOfRecords() {
    return page().findValuesAsText("user");
  }

  private JsonNode page() {
    return new ApplicationQueries(open(), Clock.systemUTC())
        .page("c", ApplicationFilter.ALL, null, 10, null);
  }

  private static double coreHours(ResultDatabase server) {
    return totals(server, totals -> totals.used("c", "root.a", Hours.CORE)) / 3.6e6;
  }

  private static double totals(ResultDatabase server, ToDoubleFunction<QueueTotals> figure) {
    server.catchUp();
    return server.read(sql -> figure.applyAsDouble(new QueueTotals(sql)));
  }

  private ResultDatabase open() {
    return ResultDatabase.readOnce(
        connection.kafkaSettings(), connection.topics(), DataFolder.databaseIn(folder, connection));
  }

  private ResultDatabase follow() {
    ResultDatabase server =
        ResultDatabase.follow(
            connection.kafkaSettings(),
            connection.topics(),
            DataFolder.databaseIn(folder, connection),
            UsageCounters::update);
    await().atMost(Served.PATIENCE).until(server::isLoaded);
    return server;
  }

  private Path file() {
    return folder
        .resolve("database")
        .toFile()
        .listFiles((parent, name) -> name.endsWith(".db"))[0]
        .toPath();
  }

  private void change(String statements) throws SQLException {
    try (java.sql.Connection sql = DriverManager.getConnection("jdbc:sqlite:" + file())) {
      sql.createStatement().executeUpdate(statements);
    }
  }

  private void configure(String name, String value) {
    List<ConfigResource> topics =
        TOPICS.stream()
            .map(
                topic ->
                    new ConfigResource(ConfigResource.Type.TOPIC, connection.topics().name(topic)))
            .toList();
    AlterConfigOp change =
        new AlterConfigOp(new ConfigEntry(name, value), AlterConfigOp.OpType.SET);
    try (Admin admin = Admin.create(connection.kafkaSettings())) {
      KafkaCalls.await(
          admin
              .incrementalAlterConfigs(
                  topics.stream()
                      .collect(Collectors.toMap(topic -> topic, topic -> List.of(change))))
              .all());
      await()
          .atMost(Served.PATIENCE)
          .until(
              () ->
                  KafkaCalls.await(admin.describeConfigs(topics).all()).values().stream()
                      .allMatch(settings -> settings.get(name).value().equals(value)));
    }
  }

  private void createTopics() {
    try (Admin admin = Admin.create(connection.kafkaSettings())) {
      KafkaCalls.await(
          admin
              .createTopics(
                  TOPICS.stream()
                      .map(topic -> new NewTopic(connection.topics().name(topic), 1, (short) 1))
                      .toList())
              .all());
    }
  }

  private void step(
      String section, String name, String partition, int day, long cores, long started) {
    Instant start = DAY.plus(Duration.ofDays(day));
    HistoryFigure cpu =
        new HistoryFigure(
            "allocated",
            "cpu",
            BigDecimal.valueOf(cores * 1000 * 86_400_000),
            BigDecimal.valueOf(cores * 1000));
    send(
        ResultTopic.HISTORY,
        new HistoryStep(
            "c",
            epoch,
            1L,
            "1d",
            section,
            name,
            partition,
            start,
            start,
            List.of(cpu),
            started,
            started * 60_000),
        "c",
        "1d",
        section,
        name,
        partition,
        start.toString());
  }

  private void record(String id, int hour) {
    send(ResultTopic.APPLICATIONS, running(id, hour).build(), "c", id);
  }

  private ApplicationRecord.Builder running(String id, int hour) {
    Instant submitted = DAY.plus(Duration.ofHours(hour));
    return ApplicationRecord.newBuilder()
        .setCluster("c")
        .setEpoch(epoch)
        .setId(id)
        .setQueue("root.a")
        .setUser("ana")
        .setState("RUNNING")
        .setSubmittedAt(submitted)
        .setUsageAsOf(submitted)
        .setStart(new ApplicationStart(submitted.plusSeconds(60), 60_000L, 1L, "root.a", "ana"));
  }

  private void revision(Instant upgraded, int days) {
    Instant clock = DAY.plus(Duration.ofDays(days));
    send(
        ResultTopic.CLUSTERS,
        ClusterRevision.newBuilder()
            .setCluster("c")
            .setEpoch(epoch)
            .setRevision(1)
            .setAsOf(clock)
            .setEarliest(earliest)
            .setHistoryAsOf(clock)
            .setHistoryFrom(Map.of("1d", DAY))
            .setFreeFrom(upgraded)
            .build(),
        "c");
  }

  private void send(ResultTopic topic, @Nullable SpecificRecord value, String... key) {
    String name = connection.topics().name(topic);
    KafkaCalls.await(
        producer.send(
            new ProducerRecord<>(
                name,
                ResultKeys.encode(key),
                value == null ? null : serde.serializer().serialize(name, value))));
  }
}
