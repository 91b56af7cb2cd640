package io.queuetally.benchmarks.comparison.contenders;

import com.fasterxml.jackson.annotation.JsonValue;
import io.queuetally.app.deployment.PipelineSettings;
import io.queuetally.app.deployment.TopicSetup;
import io.queuetally.benchmarks.comparison.dsl.DslMain;
import io.queuetally.benchmarks.comparison.rig.Finish;
import io.queuetally.benchmarks.comparison.rig.Jvm;
import io.queuetally.benchmarks.comparison.rig.Log;
import io.queuetally.benchmarks.comparison.rig.Measurement;
import io.queuetally.benchmarks.comparison.rig.Preload;
import io.queuetally.benchmarks.comparison.rig.Trial;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.streams.StreamsConfig;

/** The programs that are compared. Each takes its settings as {@code key=value} arguments. */
public enum Contender {
  CEILING("Read and decode only", CeilingMain.class.getName()),
  DSL("Streams DSL", DslMain.class.getName()),
  FLINK("Flink SQL", "io.queuetally.benchmarks.flink.FlinkMain"),
  QUEUETALLY("Queuetally", QueuetallyMain.class.getName());

  private static final Path ROOT = Path.of(System.getProperty("queuetally.root", "."));

  private final String title;
  private final String mainClass;

  Contender(String title, String mainClass) {
    this.title = title;
    this.mainClass = mainClass;
  }

  public String title() {
    return title;
  }

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** One whole run on a broker of its own. */
  public Measurement measure(Preload preload, Tuning tuning)
      throws IOException, InterruptedException, ExecutionException {
    try (Trial trial = new Trial(preload);
        Jvm jvm = start(trial, tuning);
        Finish finish = finish(trial, jvm)) {
      Measurement run = trial.measure(jvm, finish);
      Log.say(
          "%s: %,.0f events/s (%.1f s), %.1f CPU-s a million (%.1f without the compiler), %,d MiB,"
              + " %.1f bytes an event; equals the recount",
          title,
          run.eventsPerSecond(),
          run.seconds(),
          run.cpuSecondsPerMillion(),
          run.cpuSecondsPerMillionWithoutCompiler(),
          run.peakResidentMib(),
          run.bytesPerEvent());
      return run;
    }
  }

  /** Creates its topics where they are missing, and starts it with no local state. */
  public Jvm start(Trial trial, Tuning tuning)
      throws IOException, InterruptedException, ExecutionException {
    if (this == QUEUETALLY) {
      TopicSetup.ensure(trial.connection(), PipelineSettings.DEFAULT);
    } else if (this != CEILING) {
      PeerOutput.createTopics(trial.connection());
    }
    Path state = trial.newStateFolder();
    Map<String, String> settings = new TreeMap<>(trial.connection().settings());
    settings.put(StreamsConfig.STATE_DIR_CONFIG, state.toString());
    settings.putAll(tuning.settings());
    List<String> flags =
        new ArrayList<>(List.of("-Xmx" + tuning.heap(), "-Djava.io.tmpdir=" + state));
    // These help the peers too. The others trade speed for memory, which the peers are spared.
    flags.addAll(LauncherFlags.in(ROOT, "long_run"));
    if (this == QUEUETALLY) {
      flags.addAll(LauncherFlags.in(ROOT, "small_heap"));
    }
    tuning.jvmFlags().forEach(flag -> flags.add(flag.replace("{}", label())));
    List<String> arguments =
        settings.entrySet().stream().map(one -> one.getKey() + "=" + one.getValue()).toList();
    return new Jvm(classPath(), mainClass, flags, arguments);
  }

  private Finish finish(Trial trial, Jvm jvm) {
    return switch (this) {
      case CEILING -> new CeilingOutput(jvm);
      case DSL, FLINK -> new PeerOutput(trial.connection(), trial.expected());
      case QUEUETALLY -> new QueuetallyOutput(trial.connection());
    };
  }

  /** Flink brings its own versions of Kafka's client and of Avro. */
  private String classPath() throws IOException {
    if (this != FLINK) {
      return Jvm.OWN_CLASS_PATH;
    }
    Path built = ROOT.resolve("benchmarks/flink/target");
    return built.resolve("classes")
        + File.pathSeparator
        + Files.readString(built.resolve("classpath")).strip();
  }
}
