package io.queuetally.topology.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.queuetally.schemas.EventType;
import io.queuetally.topology.TallySettings;
import io.queuetally.topology.amounts.Section;
import io.queuetally.topology.barriers.Barrier;
import io.queuetally.topology.barriers.News;
import io.queuetally.topology.control.Request;
import io.queuetally.topology.parts.PartsQuery;
import java.util.List;

/** One of each record of the reroute topic, and a barrier as it lies in an input topic. */
public final class RerouteSample {
  private RerouteSample() {}

  public static List<byte[]> records(TallySettings settings) {
    return List.of(
        new Work.Rerouted(new Arrival("ads", 1, 2, 3, "file:4".getBytes(UTF_8), new byte[] {5}))
            .toBytes(),
        new Work.Drained(1, barrier()).toBytes(),
        new Work.Asked(request()).toBytes(),
        BarrierHeader.write(barrier(), settings));
  }

  /** Whether these bytes still read as one of the samples. */
  public static boolean holds(byte[] stored, TallySettings settings) {
    if (stored[0] > 2 * Work.ASKED) {
      return isSample(BarrierHeader.read(stored, settings));
    }
    Work work = Work.read(stored);
    if (work instanceof Work.Rerouted rerouted) {
      Arrival arrival = rerouted.arrival();
      return arrival.offset() == 2
          && arrival.time() == 3
          && Arrival.text(arrival.origin()).equals("file:4")
          && arrival.value()[0] == 5;
    }
    return work instanceof Work.Drained drained
        ? drained.task() == 1 && isSample(drained.barrier())
        : work.equals(new Work.Asked(request()));
  }

  private static boolean isSample(Barrier read) {
    return read.withoutNews().equals(barrier().withoutNews())
        && read.news().get(0).clock() == 8
        && read.news().get(0).heals(EventType.NODE).endOf(5) == 7;
  }

  private static Barrier barrier() {
    News news = new News("prod");
    news.reached(8);
    news.heals(EventType.NODE).add(6, 7);
    return new Barrier(9, List.of(news), List.of("gone"), List.of("waiter"));
  }

  private static Request request() {
    return new Request(
        "id",
        1000,
        new PartsQuery(
            "prod",
            Section.USERS,
            "ana",
            List.of(""),
            List.of(new PartsQuery.Term("pending", 1)),
            "cpu",
            10,
            null),
        null);
  }
}
