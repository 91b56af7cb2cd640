package io.queuetally.app.yarn;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * The answer to {@code /info}.
 *
 * @param id when this ResourceManager last became active
 */
record ClusterInfo(long id, @Nullable String state, @Nullable String haState) {
  static ClusterInfo read(InputStream body) throws IOException {
    return ResponseJson.bind(ResponseJson.tree(body, "clusterInfo"), ClusterInfo.class);
  }

  boolean active() {
    return "STARTED".equals(state) && "ACTIVE".equals(haState);
  }
}
