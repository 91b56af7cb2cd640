package io.queuetally.app.kafka;

import static io.queuetally.app.kafka.Listeners.CLIENTS;
import static io.queuetally.app.kafka.Listeners.CONTROLLER;
import static org.apache.kafka.clients.admin.AdminClientConfig.BOOTSTRAP_CONTROLLERS_CONFIG;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.BrokerIdNotRegisteredException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** A real Kafka broker that is its own KRaft controller. */
public final class Broker implements AutoCloseable {
  private static final int NODE = 1;

  /** A controller listens before it has loaded its metadata, and until then supports no version. */
  private static final RetryPolicy<Object> UNTIL_METADATA_IS_LOADED =
      RetryPolicy.builder()
          .handleIf(
              (result, error) ->
                  error != null && Causes.include(error, UnsupportedVersionException.class))
          .withDelay(Duration.ofMillis(50))
          .withMaxRetries(-1)
          .withMaxDuration(Duration.ofMinutes(1))
          .build();

  private final KafkaRaftServer server;

  private Broker(KafkaRaftServer server) {
    this.server = server;
  }

  /**
   * Starts on the folder's data, or afresh.
   *
   * @param overrides broker settings; any {@code listeners} among them are added to its own two
   */
  public static Broker start(Path folder, int port, Login login, Map<String, String> overrides) {
    if (folder.toString().contains(",")) {
      throw Failure.usage("Kafka cannot keep data under a path with a comma: " + folder);
    }
    KafkaConfig config = secured(settings(folder, port, overrides), login);
    try {
      if (Files.exists(folder.resolve("meta.properties"))) {
        retireLastBroker(folder, login);
      } else {
        format(folder);
      }
      return launch(config);
    } catch (Exception e) {
      throw Failure.failed(
          "the embedded broker did not start ("
              + Causes.innermost(e)
              + "); --verbose shows its log",
          e);
    }
  }

  /**
   * Kafka 4.4.0 drops a commit's marker for a partition that has no leader (KAFKA-20734), which
   * blocks its readers for good. A restarted broker would take up its old leaderships, resume a
   * commit, and then lose them all. With the old registration gone, it leads nothing until it leads
   * everything.
   */
  private static void retireLastBroker(Path folder, Login login) {
    String address = Endpoints.HOST + ":" + Ports.free();
    Map<String, Object> client = new HashMap<>(login.inProcessSettings());
    client.put(BOOTSTRAP_CONTROLLERS_CONFIG, address);
    try (Broker ignored = launch(secured(controllerSettings(folder, address), login))) {
      Failsafe.with(UNTIL_METADATA_IS_LOADED).run(() -> unregisterBroker(client));
    }
  }

  private static void unregisterBroker(Map<String, Object> client)
      throws ExecutionException, InterruptedException {
    try (Admin admin = Admin.create(client)) {
      admin.unregisterBroker(NODE).all().get();
    } catch (ExecutionException e) {
      if (!(e.getCause() instanceof BrokerIdNotRegisteredException)) {
        throw e;
      }
    }
  }

  private static KafkaConfig secured(Properties settings, Login login) {
    Listeners.secure(settings, login);
    return KafkaConfig.fromProps(settings, false);
  }

  private static Broker launch(KafkaConfig config) {
    KafkaRaftServer server = new KafkaRaftServer(config, Time.SYSTEM);
    try {
      server.startup();
    } catch (RuntimeException e) {
      server.shutdown();
      throw e;
    }
    return new Broker(server);
  }

  private static Properties controllerSettings(Path folder, String address) {
    Properties settings = new Properties();
    settings.put("process.roles", "controller");
    settings.put("node.id", Integer.toString(NODE));
    settings.put("listeners", CONTROLLER + "://" + address);
    settings.put("controller.listener.names", CONTROLLER);
    settings.put("controller.quorum.voters", NODE + "@" + address);
    settings.put("log.dirs", folder.toString());
    // Fencing the only broker after a pause would gain nothing, and leave no leaders either.
    settings.put("broker.session.timeout.ms", Integer.toString(Integer.MAX_VALUE));
    return settings;
  }

  private static Properties settings(Path folder, int port, Map<String, String> overrides) {
    String controller = Endpoints.HOST + ":" + Ports.free();
    Properties settings = controllerSettings(folder, controller);
    settings.put("process.roles", "broker,controller");
    settings.put("auto.create.topics.enable", "false");
    for (String internal : List.of("offsets.topic", "transaction.state.log")) {
      settings.put(internal + ".num.partitions", "1");
      settings.put(internal + ".replication.factor", "1");
      settings.put(internal + ".segment.bytes", Integer.toString(16 << 20));
    }
    settings.put("transaction.state.log.min.isr", "1");
    // The pipeline's place in its input must outlast any pause, or it would read all of it again.
    settings.put("offsets.retention.minutes", Integer.toString(Integer.MAX_VALUE));
    settings.put("group.initial.rebalance.delay.ms", "0");
    // Otherwise the controller writes and syncs an empty record twice a second.
    settings.put("metadata.max.idle.interval.ms", "0");
    settings.put("controlled.shutdown.enable", "false");
    settings.put("num.network.threads", "1");
    settings.put("num.io.threads", "2");
    settings.put("background.threads", "2");
    settings.put("log.index.size.max.bytes", Integer.toString(1 << 20));
    settings.put("log.cleaner.dedupe.buffer.size", Integer.toString(16 << 20));
    settings.remove("listeners");
    settings.putAll(overrides);
    settings.merge(
        "listeners",
        CLIENTS + "://" + Endpoints.HOST + ":" + port + "," + CONTROLLER + "://" + controller,
        (extra, own) -> own + "," + extra);
    return settings;
  }

  private static void format(Path folder) throws Exception {
    new Formatter()
        .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
        .setNodeId(NODE)
        .setClusterId(Uuid.randomUuid().toString())
        .setReleaseVersion(MetadataVersion.latestProduction())
        .setControllerListenerName(CONTROLLER)
        .setMetadataLogDirectory(folder.toString())
        .addDirectory(folder.toString())
        .run();
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
  }
}
