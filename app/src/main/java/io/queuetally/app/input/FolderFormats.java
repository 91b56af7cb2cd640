package io.queuetally.app.input;

import io.queuetally.app.htcondor.HtcondorFolder;
import io.queuetally.app.yarn.YarnFolder;
import io.queuetally.app.yunikorn.YuniKornFolder;
import java.util.List;

/** The schedulers whose saved responses can be read. */
final class FolderFormats {
  private FolderFormats() {}

  static List<SnapshotFolder> all() {
    return List.of(new HtcondorFolder(), new YarnFolder(), new YuniKornFolder());
  }
}
