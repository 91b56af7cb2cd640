package io.queuetally.topology.figures;

import static java.util.Objects.requireNonNull;

import io.queuetally.schemas.QueuePaths;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.results.GroupRow;
import io.queuetally.schemas.results.PartitionRow;
import io.queuetally.schemas.results.QueueRow;
import io.queuetally.schemas.results.SubmitterRow;
import io.queuetally.schemas.results.UserRow;
import io.queuetally.topology.rules.EventRules;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecordBase;
import org.jspecify.annotations.Nullable;

/** The kinds of row. New ones go last: their order is stored. */
public enum Section {
  GROUPS(ResultTopic.STATE_COUNTS, "group", EventRules.TOTAL),
  SUBMITTERS(ResultTopic.SUBMITTERS, "submitter", EventRules.TOTAL),
  PARTITIONS(ResultTopic.CAPACITY, "partition", EventRules.ALL),
  QUEUES(ResultTopic.QUEUES, "queue", QueuePaths.ROOT),
  USERS(ResultTopic.USERS, "user", null),

  /** A queue's own limits, on their way to its row. Unlike its use, they do not roll up. */
  LIMITS(null, "queue", null),

  /** When the cluster's source was silent. In history only. */
  SOURCE(null, "source", null),

  /** A submitter on one schedd. In history only. */
  SCHEDDS(null, "submitter", null),
  /** What one user holds in one queue and partition. In history only. */
  USAGE(null, "usage", null);

  /** The lists of the report, in its order. Each has a result topic. */
  public static final List<Section> REPORTED =
      Stream.of(values()).filter(Section::isReported).toList();

  private final String label = name().toLowerCase(Locale.ROOT);
  private final @Nullable ResultTopic topic;
  private final String nameField;
  private final @Nullable String total;

  Section(@Nullable ResultTopic topic, String nameField, @Nullable String total) {
    this.topic = topic;
    this.nameField = nameField;
    this.total = total;
  }

  public boolean isReported() {
    return topic != null;
  }

  /** Only for a section that is reported. */
  public ResultTopic topic() {
    return requireNonNull(topic, label);
  }

  SpecificRecordBase newRecord() {
    return switch (this) {
      case GROUPS -> new GroupRow();
      case SUBMITTERS -> new SubmitterRow();
      case PARTITIONS -> new PartitionRow();
      case QUEUES -> new QueueRow();
      case USERS -> new UserRow();
      default -> throw new IllegalStateException(label + " has no rows");
    };
  }

  /** The name in the report and in history. */
  public String label() {
    return label;
  }

  /** The field that names a row. A queue's row has a {@code partition} as well. */
  public String nameField() {
    return nameField;
  }

  /** The name of the row that sums all others, if there is one. */
  public @Nullable String total() {
    return total;
  }

  public static Optional<Section> labelled(String label) {
    return Stream.of(values()).filter(one -> one.label.equals(label)).findFirst();
  }
}
