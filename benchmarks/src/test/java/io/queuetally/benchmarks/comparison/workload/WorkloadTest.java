package io.queuetally.benchmarks.comparison.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.queuetally.schemas.Event;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkloadTest {
  private static List<Event> events(double scale, long seed) {
    Site site = new Site(scale, 100, 100_000, seed);
    return new Workload(site).take(site.events());
  }

  @Test
  void theSeedDecidesTheEventsAndTheyComeInTimeOrder() {
    List<Event> events = events(0.01, 1);
    assertThat(events.equals(events(0.01, 1))).isTrue();
    assertThat(events.equals(events(0.01, 2))).isFalse();
    assertThat(events).isSortedAccordingTo(Comparator.comparing(Event::time));
  }

  @Test
  void fourTimesTheThingsCoverAboutTheSameTime() {
    List<Event> few = events(0.01, 1);
    List<Event> many = events(0.04, 1);
    assertThat((double) Expected.of(many).liveThings() / Expected.of(few).liveThings())
        .isBetween(3.0, 5.0);
    assertThat(span(many)).isCloseTo(span(few), span(few).dividedBy(4));
  }

  @Test
  void aResultThatLacksTheLastEventsIsRefused() {
    List<Event> events = events(0.01, 1);
    Expected whole = Expected.of(events);
    Expected cut = Expected.of(events.subList(0, events.size() - 20));
    assertThat(cut.checksum()).isNotEqualTo(whole.checksum());
    assertThatIllegalStateException()
        .isThrownBy(() -> Expected.require(cut.figures(), whole.figures()))
        .withMessageContaining("but the recount has");
  }

  private static Duration span(List<Event> events) {
    return Duration.between(Agenda.START, events.get(events.size() - 1).time());
  }
}
