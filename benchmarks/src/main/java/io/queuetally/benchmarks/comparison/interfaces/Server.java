package io.queuetally.benchmarks.comparison.interfaces;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import io.queuetally.app.kafka.Ports;
import io.queuetally.benchmarks.comparison.rig.Jvm;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A {@code run}, {@code serve} or {@code demo}, with default settings. */
final class Server implements AutoCloseable {
  private static final String TOKEN = "a-token-for-the-benchmark-alone";
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final HttpClient client = HttpClient.newHttpClient();
  private final int port = Ports.free();
  private final Process process;
  private final Path writeToken;

  Server(Program program, Object... command) throws IOException {
    Path token = Files.writeString(Files.createTempFile(program.cache(), "token", ""), TOKEN);
    writeToken =
        Files.writeString(Files.createTempFile(program.cache(), "token", ""), "write-" + TOKEN);
    List<Object> words = new ArrayList<>(List.of(command));
    words.addAll(List.of("--http-port=" + port, "--http-token-file=" + token));
    ProcessBuilder run = program.builder(words.toArray());
    // Release 0.1.0 would refuse the flag.
    run.environment().put("QUEUETALLY_HTTP_WRITE_TOKEN_FILE", writeToken.toString());
    process =
        run.redirectErrorStream(true)
            .redirectOutput(program.cache().resolve(command[0] + ".log").toFile())
            .start();
  }

  Path writeToken() {
    return writeToken;
  }

  String url() {
    return "http://127.0.0.1:" + port;
  }

  /** Asks until the route answers. */
  void await(String route) {
    Failsafe.with(
            RetryPolicy.builder()
                .handle(IOException.class)
                .abortIf((result, error) -> !process.isAlive())
                .withDelay(Duration.ofMillis(50))
                .withMaxRetries(-1)
                .withMaxDuration(PATIENCE)
                .build())
        .run(() -> get(route));
  }

  /** Returns how many seconds the answer took, and fails unless it is a success. */
  double get(String route) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url() + route))
            .header("Authorization", "Bearer " + TOKEN)
            .build();
    long start = System.nanoTime();
    HttpResponse<String> answer = client.send(request, HttpResponse.BodyHandlers.ofString());
    if (answer.statusCode() == 503) {
      throw new IOException(route + " is not served yet");
    } else if (answer.statusCode() != 200) {
      throw new IllegalStateException(
          route + " gave " + answer.statusCode() + ": " + answer.body());
    }
    return Program.secondsSince(start);
  }

  /** The share of a core that it uses over this time. */
  double cores(Duration time) throws InterruptedException {
    Duration before = process.info().totalCpuDuration().orElseThrow();
    Thread.sleep(time.toMillis());
    return (double) process.info().totalCpuDuration().orElseThrow().minus(before).toMillis()
        / (double) time.toMillis();
  }

  long peakResidentMib() throws IOException {
    return Jvm.peakResidentMib(process);
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
