package io.queuetally.benchmarks.comparison.contenders;

import io.queuetally.benchmarks.comparison.rig.BrokerJvm;
import io.queuetally.topology.TallySettings;
import io.queuetally.topology.TallyTopology;
import java.io.IOException;
import java.util.Map;
import org.apache.kafka.streams.StreamsConfig;

/** The whole topology with its default settings, history included. */
public final class QueuetallyMain {
  private QueuetallyMain() {}

  public static void main(String[] arguments) throws IOException {
    Map<String, Object> given = Launch.settings(arguments);
    Map<String, Object> defaults = TallyTopology.streamsDefaults();
    defaults.put(StreamsConfig.APPLICATION_ID_CONFIG, "queuetally");
    Launch.streams(
        TallyTopology.build(TallySettings.of(BrokerJvm.PARTITIONS, given)), defaults, given);
  }
}
