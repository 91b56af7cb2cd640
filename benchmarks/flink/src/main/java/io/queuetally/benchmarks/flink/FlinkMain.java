package io.queuetally.benchmarks.flink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.table.api.TableEnvironment;

/** Runs tally.sql on a cluster inside this JVM, until the harness closes standard input. */
public final class FlinkMain {
  private FlinkMain() {}

  @SuppressWarnings({"SystemOut", "FutureReturnValueIgnored"})
  public static void main(String[] arguments) throws IOException {
    Map<String, String> given = new HashMap<>();
    for (String argument : arguments) {
      String[] pair = argument.split("=", 2);
      given.put(pair[0], pair[1]);
    }
    Map<String, String> settings = defaults(Path.of(requireNonNull(given.get("state.dir"))));
    settings.putAll(given);
    TableEnvironment flink = TableEnvironment.create(Configuration.fromMap(settings));
    StatementSet inserts = flink.createStatementSet();
    for (String statement : script(given).split(";\n", 0)) {
      if (statement.contains("INSERT INTO")) {
        inserts.addInsertSql(statement);
      } else {
        flink.executeSql(statement);
      }
    }
    if (given.containsKey("explain")) {
      System.err.println(inserts.explain());
    }
    inserts
        .execute()
        .getJobClient()
        .orElseThrow()
        .getJobExecutionResult()
        .whenComplete(
            (result, failure) -> {
              if (failure != null) {
                failure.printStackTrace(System.err);
                System.exit(1);
              }
            });
    System.in.transferTo(OutputStream.nullOutputStream());
    System.exit(0);
  }

  private static String script(Map<String, String> given) throws IOException {
    try (InputStream file = requireNonNull(FlinkMain.class.getResourceAsStream("/tally.sql"))) {
      String script = new String(file.readAllBytes(), UTF_8);
      for (Map.Entry<String, String> setting : given.entrySet()) {
        script = script.replace("${" + setting.getKey() + "}", setting.getValue());
      }
      return script;
    }
  }

  private static Map<String, String> defaults(Path state) {
    Map<String, String> settings = new HashMap<>();
    settings.put("parallelism.default", "" + Runtime.getRuntime().availableProcessors());
    settings.put("pipeline.object-reuse", "true");
    settings.put("table.exec.mini-batch.enabled", "true");
    settings.put("table.exec.mini-batch.allow-latency", "1 s");
    settings.put("table.exec.mini-batch.size", "50000");
    settings.put("table.optimizer.agg-phase-strategy", "TWO_PHASE");
    settings.put("state.backend.type", "hashmap");
    settings.put("execution.checkpointing.mode", "EXACTLY_ONCE");
    settings.put("execution.checkpointing.interval", "10 s");
    settings.put("execution.checkpointing.dir", state.resolve("checkpoints").toUri().toString());
    // A failure ends the run, where a restart would only make it look slow.
    settings.put("restart-strategy.type", "none");
    for (String host :
        new String[] {
          "jobmanager.bind-host", "taskmanager.bind-host", "rest.bind-address", "rest.address"
        }) {
      settings.put(host, "127.0.0.1");
    }
    settings.put("rest.bind-port", "0");
    return settings;
  }
}
