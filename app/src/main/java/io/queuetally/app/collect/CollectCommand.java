package io.queuetally.app.collect;

import io.queuetally.app.htcondor.CollectHtcondor;
import io.queuetally.app.yarn.CollectYarn;
import io.queuetally.app.yunikorn.CollectYuniKorn;
import picocli.CommandLine.Command;

/** {@code collect}, which has a subcommand for each scheduler. */
@Command(
    name = "collect",
    description = "Follow a live scheduler, and publish what changes to a running pipeline.",
    synopsisSubcommandLabel = "SCHEDULER",
    subcommands = {CollectHtcondor.class, CollectYarn.class, CollectYuniKorn.class})
public final class CollectCommand {}
