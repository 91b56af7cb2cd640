package io.queuetally.app.yarn;

import io.queuetally.app.audit.LiveAudit;
import io.queuetally.app.audit.LiveAuditCommand;
import java.io.IOException;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code audit yarn}. */
@Command(name = "yarn", description = "Lists the figures that a live YARN cluster has wrong.")
public final class AuditYarn extends LiveAuditCommand {
  @Mixin private YarnOptions options;

  @Override
  protected LiveAudit open(Duration callTimeout) throws IOException {
    return new YarnScheduler(options.open(callTimeout));
  }
}
