package io.queuetally.results.database;

import io.queuetally.schemas.results.ClusterRevision;
import io.queuetally.schemas.results.HistoryStep;
import java.nio.file.Path;
import java.util.List;

/** Fills a temporary database with the history of a pipeline that has no Kafka. For one thread. */
public final class DirectFeed implements AutoCloseable {
  private final DatabaseFile file;
  private final Sql sql;
  private final TableWriter tables;

  public DirectFeed(Path folder) {
    file = new DatabaseFile(folder.resolve("history.db"));
    sql = file.openToWrite();
    sql.setWriting(true);
    tables = new TableWriter(sql);
  }

  public void put(HistoryStep step) {
    tables.put(step);
  }

  /** Takes each cluster's last revision, and gives the database to be read. */
  public ResultDatabase finish(List<ClusterRevision> revisions) {
    for (ClusterRevision revision : revisions) {
      tables.put(revision);
      tables.confirm(revision);
    }
    tables.finish();
    sql.update("UPDATE progress SET loaded = 1");
    sql.setWriting(false);
    return ResultDatabase.filled(file);
  }

  @Override
  public void close() {
    sql.close();
  }
}
