package io.queuetally.app.view;

import static io.queuetally.app.view.RowOrder.ALL_PARTITIONS;
import static io.queuetally.app.view.RowOrder.BY_CODE_POINT;
import static io.queuetally.app.view.RowOrder.TOTAL;
import static io.queuetally.app.view.RowOrder.leading;

import io.queuetally.schemas.QueuePaths;
import io.queuetally.schemas.ResultTopic;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The five lists of a cluster's report, each of which has a topic. */
public enum Section {
  GROUPS(ResultTopic.STATE_COUNTS, "group"),
  SUBMITTERS(ResultTopic.SUBMITTERS, "submitter"),
  PARTITIONS(ResultTopic.CAPACITY, "partition"),
  QUEUES(ResultTopic.QUEUES, "queue"),
  USERS(ResultTopic.USERS, "user");

  private final ResultTopic topic;
  private final String nameField;

  Section(ResultTopic topic, String nameField) {
    this.topic = topic;
    this.nameField = nameField;
  }

  public ResultTopic topic() {
    return topic;
  }

  /** The field that names a row. A queue's row has a {@code partition} as well. */
  public String nameField() {
    return nameField;
  }

  /** The list's name in the report. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static Optional<Section> labelled(String label) {
    return Arrays.stream(values()).filter(one -> one.label().equals(label)).findFirst();
  }

  /** Orders record keys: the cluster, the row's name and, for a queue, its partition. */
  Comparator<List<String>> keyOrder() {
    Comparator<String> names =
        switch (this) {
          case GROUPS, SUBMITTERS -> leading(TOTAL);
          case PARTITIONS -> leading(ALL_PARTITIONS);
          case QUEUES -> leading(QueuePaths.ROOT);
          case USERS -> BY_CODE_POINT;
        };
    Comparator<List<String>> byName = Comparator.comparing(key -> key.get(1), names);
    return this == QUEUES
        ? byName.thenComparing(key -> key.get(2), leading(ALL_PARTITIONS))
        : byName;
  }
}
