package io.queuetally.benchmarks.comparison.contenders;

import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.Topology;

/** What the contenders' own JVMs have in common. */
public final class Launch {
  private Launch() {}

  public static Map<String, Object> settings(String[] arguments) {
    Map<String, Object> settings = new HashMap<>();
    for (String argument : arguments) {
      String[] pair = argument.split("=", 2);
      settings.put(pair[0], pair[1]);
    }
    return settings;
  }

  /** Runs the topology until the harness closes standard input, or ends the JVM if it fails. */
  public static void streams(
      Topology topology, Map<String, Object> defaults, Map<String, Object> given)
      throws IOException {
    Properties settings = new Properties();
    settings.putAll(defaults);
    settings.putAll(given);
    KafkaStreams streams = new KafkaStreams(topology, settings);
    streams.setStateListener(
        (now, before) -> {
          if (now == KafkaStreams.State.ERROR) {
            System.exit(1);
          }
        });
    streams.start();
    awaitDismissal();
    streams.close(
        CloseOptions.groupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
    System.exit(0);
  }

  static void awaitDismissal() throws IOException {
    System.in.transferTo(OutputStream.nullOutputStream());
  }
}
