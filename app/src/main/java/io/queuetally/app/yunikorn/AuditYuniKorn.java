package io.queuetally.app.yunikorn;

import io.queuetally.app.audit.Comparisons;
import io.queuetally.app.audit.LiveAudit;
import io.queuetally.app.audit.LiveAuditCommand;
import io.queuetally.app.web.WebClient;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code audit yunikorn}. */
@Command(name = "yunikorn", description = "Audits a live Apache YuniKorn.")
public final class AuditYuniKorn extends LiveAuditCommand {
  @Mixin private YuniKornOptions options;

  @Override
  protected LiveAudit open(Duration timeout) throws IOException {
    WebClient client = new WebClient(List.of(options.server()), options.settings(timeout));
    return new LiveAudit() {
      @Override
      public void audit(Comparisons into) throws IOException {
        YuniKornAudit.compare(new LiveResponses(client, options.server(), null), into);
      }

      @Override
      public void close() {
        client.close();
      }
    };
  }
}
