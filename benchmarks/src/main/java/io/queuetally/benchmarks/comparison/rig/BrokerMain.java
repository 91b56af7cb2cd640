package io.queuetally.benchmarks.comparison.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.queuetally.app.kafka.Broker;
import io.queuetally.app.kafka.Login;
import io.queuetally.app.kafka.Ports;
import io.queuetally.app.kafka.RegistryServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/**
 * Runs a broker and a registry on the folder given. Prints their addresses, then answers each line
 * that names one of the broker's meters with its count.
 */
public final class BrokerMain {
  private static final Map<String, String> SETTINGS =
      Map.of(
          // Kafka's own defaults, where the embedded broker is thriftier.
          "num.network.threads", "3",
          "num.io.threads", "8",
          "log.index.size.max.bytes", "10485760",
          "transaction.max.timeout.ms", Integer.toString(Gate.PATIENCE_MILLIS));

  private BrokerMain() {}

  public static void main(String[] arguments) throws IOException, JMException {
    Path folder = Path.of(arguments[0]);
    int port = Ports.free();
    // It stands for a site's own Kafka, so every contender reaches it alike, with no login.
    Map<String, String> settings = new HashMap<>(SETTINGS);
    settings.put("listeners", "PLAINTEXT://127.0.0.1:" + port);
    try (RegistryServer registry =
            RegistryServer.start(folder.resolve("schemas.json"), Ports.free());
        Broker ignored =
            Broker.start(folder.resolve("kafka"), Ports.free(), Login.random(), settings)) {
      Answers.give("127.0.0.1:" + port);
      Answers.give(registry.url());
      MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
      BufferedReader questions = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      for (String meter = questions.readLine(); meter != null; meter = questions.readLine()) {
        ObjectName name = new ObjectName("kafka.server:type=BrokerTopicMetrics,name=" + meter);
        Answers.give(beans.isRegistered(name) ? beans.getAttribute(name, "Count") : 0);
      }
    }
    System.exit(0);
  }
}
