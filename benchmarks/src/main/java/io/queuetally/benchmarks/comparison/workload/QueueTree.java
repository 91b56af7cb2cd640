package io.queuetally.benchmarks.comparison.workload;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Leaf queues four levels below the root: eight to a team, and five to each level above. */
final class QueueTree {
  private final List<String> leaves;

  QueueTree(int count) {
    List<String> paths = new ArrayList<>();
    for (int leaf = 0; leaf < count; leaf++) {
      paths.add(
          "root.org%d.dept%d.team%d.queue%d".formatted(leaf / 200, leaf / 40, leaf / 8, leaf));
    }
    // The busy queues are spread over the tree.
    Collections.shuffle(paths, new Random(count));
    leaves = List.copyOf(paths);
  }

  /** The busiest first. */
  List<String> leaves() {
    return leaves;
  }
}
