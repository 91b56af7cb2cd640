package io.queuetally.app.deployment;

import static io.queuetally.schemas.KafkaCalls.await;
import static java.util.stream.Collectors.toMap;

import io.queuetally.app.deployment.TopicRanges.Range;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** Says what retention has taken from the input topics. */
record RetentionReport(Admin admin) {
  List<String> describe(List<String> topics) {
    List<String> lines = new ArrayList<>();
    boolean whole = true;
    for (String topic : topics) {
      Map<TopicPartition, Range> ranges = TopicRanges.of(admin, List.of(topic));
      long taken = ranges.values().stream().mapToLong(Range::start).sum();
      long kept = ranges.values().stream().mapToLong(Range::end).sum() - taken;
      whole &= taken == 0;
      lines.add(
          "  %s: %d records kept%s; retention has taken %s"
              .formatted(topic, kept, oldest(ranges), taken == 0 ? "none" : Long.toString(taken)));
    }
    lines.add(
        whole
            ? "Every event is still there to be counted again."
            : "The history and finished applications of what retention took are lost for good."
                + " Things that still exist return when their collector next restates them.");
    return lines;
  }

  private String oldest(Map<TopicPartition, Range> ranges) {
    Map<TopicPartition, OffsetSpec> first =
        ranges.keySet().stream().collect(toMap(key -> key, key -> OffsetSpec.forTimestamp(0)));
    return await(admin.listOffsets(first).all()).values().stream()
        .map(ListOffsetsResultInfo::timestamp)
        .filter(time -> time >= 0)
        .min(Long::compare)
        .map(time -> ", since " + Instant.ofEpochMilli(time).truncatedTo(ChronoUnit.SECONDS))
        .orElse("");
  }
}
