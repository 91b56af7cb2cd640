package io.queuetally.app.stats;

import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Declares the options that {@link Question} reads in the order in which they were given. */
final class StatsOptions implements IModelTransformer {
  @Override
  public CommandSpec transform(CommandSpec command) {
    // Otherwise a mistyped -from would be read as -f with a file name.
    command.parser().posixClusteredShortOptionsAllowed(false).overwrittenOptionsAllowed(true);
    return command
        .addOption(flag("-resourcelist", "List the slots."))
        .addOption(query("-resourcequery", "A slot's keyboard idle time, load and state."))
        .addOption(flag("-resgrouplist", "List the Arch/OpSys groups."))
        .addOption(query("-resgroupquery", "A group's slots in each state."))
        .addOption(flag("-userlist", "List each submitter on each schedd."))
        .addOption(query("-userquery", "The running and idle jobs of a submitter/schedd."))
        .addOption(flag("-usergrouplist", "List the submitters."))
        .addOption(query("-usergroupquery", "A submitter's running and idle jobs on all schedds."))
        .addOption(flag("-lastday", "The last 24 hours, which is the default."))
        .addOption(flag("-lastweek", "The last 7 days."))
        .addOption(flag("-lastmonth", "The last 30 days."))
        .addOption(option("-lasthours", int.class, "N", "The last N hours.").build())
        .addOption(date("-from", "From local midnight on this date."))
        .addOption(date("-to", "To local midnight on this date."));
  }

  private static OptionSpec flag(String name, String description) {
    return OptionSpec.builder(name).type(boolean.class).description(description).build();
  }

  private static OptionSpec query(String name, String description) {
    return option(name, String.class, "NAME", description).build();
  }

  private static OptionSpec date(String name, String description) {
    return option(name, int[].class, " MONTH DAY YEAR", description)
        .arity("3")
        .hideParamSyntax(true)
        .build();
  }

  private static OptionSpec.Builder option(
      String name, Class<?> type, String label, String description) {
    return OptionSpec.builder(name).type(type).paramLabel(label).description(description);
  }
}
