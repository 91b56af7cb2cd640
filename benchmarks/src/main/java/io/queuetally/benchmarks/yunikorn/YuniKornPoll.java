package io.queuetally.benchmarks.yunikorn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpServer;
import io.queuetally.benchmarks.polls.StandIn;
import io.queuetally.schedulers.http.WebAddress;
import io.queuetally.schedulers.http.WebSettings;
import io.queuetally.schedulers.snapshots.EventSink;
import io.queuetally.schedulers.snapshots.RejectedInput;
import io.queuetally.schedulers.snapshots.Snapshot;
import io.queuetally.schedulers.snapshots.SnapshotSeries;
import io.queuetally.schedulers.yunikorn.LiveYuniKorn;
import io.queuetally.schemas.Event;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Times polls of 10,000 nodes and 10,000 applications with ten pods each, over HTTP from a server
 * in this process. The events are counted instead of sent.
 */
public final class YuniKornPoll implements EventSink {
  private static final int EACH = 10_000;
  private static final int PODS = 10;
  private static final int EVENTS = 1 + EACH + EACH + EACH * PODS + 1;
  private static final double TARGET_SECONDS = 10;
  private static final String SIZE = "{\"memory\":4294967296,\"pods\":1,\"vcore\":2000}";

  private int events;

  private YuniKornPoll() {}

  public static void main(String[] arguments) throws IOException {
    HttpServer server = serve(EACH);
    WebAddress address = WebAddress.parse("localhost:" + server.getAddress().getPort());
    try (LiveYuniKorn scheduler =
        new LiveYuniKorn(address, WebSettings.DEFAULT, Clock.systemUTC())) {
      SnapshotSeries series = new SnapshotSeries("benchmark");
      new YuniKornPoll().measure("first poll", scheduler, series, EVENTS);
      new YuniKornPoll().measure("nothing changed", scheduler, series, 1);
    } finally {
      server.stop(0);
    }
  }

  public static StandIn standIn(int nodes) throws IOException {
    return StandIn.of("yunikorn", serve(nodes));
  }

  private static HttpServer serve(int each) throws IOException {
    Map<String, byte[]> bodies =
        Map.of(
            "partitions", "[{\"name\":\"default\"}]".getBytes(UTF_8),
            "queues", "{\"queuename\":\"root\"}".getBytes(UTF_8),
            "nodes", list(each, YuniKornPoll::node).getBytes(UTF_8),
            "active", list(each, YuniKornPoll::application).getBytes(UTF_8));
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            String route = exchange.getRequestURI().getPath().replaceFirst(".*/", "");
            byte[] body = bodies.getOrDefault(route, "[]".getBytes(UTF_8));
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
          }
        });
    server.start();
    return server;
  }

  @Override
  public void event(Event event, @Nullable String origin) {
    events++;
  }

  @Override
  public void reject(RejectedInput rejection) {
    throw new IllegalStateException(rejection.reason());
  }

  private void measure(String name, LiveYuniKorn from, SnapshotSeries series, int expected)
      throws IOException {
    long began = System.nanoTime();
    series.publish(from.poll(null, Snapshot.UNLIMITED), Instant.now(), this);
    double seconds = (System.nanoTime() - began) / 1e9;
    System.out.printf("%-16s %5.2f s %,8d events%n", name, seconds, events);
    if (events != expected || seconds > TARGET_SECONDS) {
      throw new IllegalStateException("expected " + expected + " events within 10 s");
    }
  }

  private static String node(int number) {
    return """
        {"nodeID":"node-%d","schedulable":true,"capacity":{"memory":137438953472,"pods":110,\
        "vcore":32000},"allocations":%s}"""
        .formatted(number, pods(number));
  }

  private static String application(int number) {
    return """
        {"applicationID":"app-%d","partition":"default","queueName":"root.q%d","user":"u%d",\
        "submissionTime":1767607200000000001,"applicationState":"Running","allocations":%s,\
        "stateLog":[{"time":1767607201000000001,"applicationState":"Running"}]}"""
        .formatted(number, number % 100, number % 500, pods(number));
  }

  private static String pods(int number) {
    return list(
        PODS,
        pod ->
            """
            {"allocationKey":"pod-%d-%d","requestTime":1767607200000000000,"priority":"0",\
            "allocationTime":1767607200000000000,"resource":%s,"nodeId":"node-%d",\
            "applicationId":"app-%d"}"""
                .formatted(number, pod, SIZE, number, number));
  }

  private static String list(int count, IntFunction<String> entry) {
    return IntStream.range(0, count).mapToObj(entry).collect(joining(",", "[", "]"));
  }
}
