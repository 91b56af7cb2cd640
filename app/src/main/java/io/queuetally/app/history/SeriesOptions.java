package io.queuetally.app.history;

import io.queuetally.app.cli.Failure;
import io.queuetally.app.view.Section;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of {@code history} that choose a series. */
final class SeriesOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(names = "--queue", paramLabel = "PATH", description = "A queue, with its descendants.")
  private @Nullable String queue;

  @Option(
      names = "--partition",
      paramLabel = "NAME",
      description = "A node partition ('*' for all); with --queue, that queue's part in it.")
  private @Nullable String partition;

  @Option(names = "--user", paramLabel = "NAME", description = "A user.")
  private @Nullable String user;

  @Option(names = "--group", paramLabel = "ARCH/OPSYS", description = "A group of slots, or Total.")
  private @Nullable String group;

  @Option(names = "--submitter", paramLabel = "NAME", description = "A submitter, or Total.")
  private @Nullable String submitter;

  /** Null if none is named. */
  @Nullable SeriesId series() {
    List<SeriesId> named = new ArrayList<>();
    add(Section.QUEUES, queue, named);
    add(Section.USERS, user, named);
    add(Section.GROUPS, group, named);
    add(Section.SUBMITTERS, submitter, named);
    if (!isFlagged("queue")) {
      add(Section.PARTITIONS, partition, named);
    }
    if (named.size() > 1) {
      throw Failure.usage("give one of --queue, --partition, --user, --group and --submitter");
    }
    return named.isEmpty() ? null : named.get(0);
  }

  private void add(Section section, @Nullable String name, List<SeriesId> named) {
    if (isFlagged(section.nameField())) {
      named.add(SeriesId.parse(section.label(), name, isFlagged("partition") ? partition : null));
    }
  }

  /** A {@code user} in the configuration file is the one a collector logs in as. */
  private boolean isFlagged(String option) {
    return command.commandLine().getParseResult().hasMatchedOption("--" + option);
  }
}
