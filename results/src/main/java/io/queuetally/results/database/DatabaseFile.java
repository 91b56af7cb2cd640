package io.queuetally.results.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.queuetally.results.BadQuestion;
import io.queuetally.schemas.results.ClusterRevision;
import io.queuetally.topology.figures.Figure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.avro.SchemaNormalization;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** The database's file. Any number of processes may have it open. */
record DatabaseFile(Path path) {
  private static final String SCHEMA =
      Uncheck.get(() -> IOUtils.toString(DatabaseFile.class.getResource("schema.sql"), UTF_8));

  /** Differs wherever another release would fill the tables differently. */
  private static final int VERSION =
      Objects.hash(
              SCHEMA,
              Arrays.toString(Figure.values()),
              SchemaNormalization.parsingFingerprint64(ClusterRevision.getClassSchema()))
          | 1;

  /** Another process may be writing a large batch on a slow disk. */
  private static final Duration LONGEST_LOCK = Duration.ofMinutes(5);

  private static final int WRITER_CACHE_KIB = 32 << 10;
  private static final int READER_CACHE_KIB = 16 << 10;
  private static final int KEPT_LOG_BYTES = 16 << 20;

  /** Makes the file and its tables if they are new. */
  Sql openToWrite() {
    Uncheck.run(this::create);
    SQLiteConfig config = config(WRITER_CACHE_KIB);
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    // A power cut may then undo the last transactions, with the offsets that they stored.
    config.setSynchronous(SQLiteConfig.SynchronousMode.NORMAL);
    config.setJournalSizeLimit(KEPT_LOG_BYTES);
    config.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
    Sql sql = open(config);
    try {
      if (sql.number("PRAGMA user_version") == 0) {
        sql.write(() -> addTables(sql));
      }
      if (sql.number("PRAGMA user_version") != VERSION) {
        throw DatabaseFailure.useless("another release made it");
      }
      return sql;
    } catch (RuntimeException e) {
      sql.close();
      throw e;
    }
  }

  /** Runs a query on the database as it is now, whatever is written meanwhile. */
  <T> T read(Function<Sql, T> query) {
    if (identity() == null) {
      throw DatabaseFailure.useless("its file is gone");
    }
    try (Sql sql = open(config(READER_CACHE_KIB))) {
      sql.script("PRAGMA query_only = true; BEGIN");
      if (sql.number("PRAGMA user_version") != VERSION
          || sql.number("SELECT loaded FROM progress") == 0) {
        throw BadQuestion.tooEarly("history is being read anew");
      }
      return query.apply(sql);
    }
  }

  /** Changes when the file is replaced. Null if there is none. */
  @Nullable Object identity() {
    try {
      return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
    } catch (NoSuchFileException e) {
      return null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void delete() {
    for (String suffix : List.of("-wal", "-shm", "")) {
      Uncheck.run(() -> Files.deleteIfExists(Path.of(path + suffix)));
    }
  }

  private static void addTables(Sql sql) {
    // Another process may have been quicker.
    if (sql.number("PRAGMA user_version") == 0) {
      sql.script(SCHEMA + "PRAGMA user_version = " + VERSION);
      sql.update(
          "INSERT INTO progress VALUES (0, ?, 0, ?)", System.currentTimeMillis(), Long.MAX_VALUE);
    }
  }

  /** It holds single users' applications. SQLite gives its other files the same permissions. */
  private void create() throws IOException {
    Files.createDirectories(path.toAbsolutePath().getParent());
    try {
      Files.createFile(
          path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    } catch (FileAlreadyExistsException e) {
      // It is opened as it is.
    }
  }

  private static SQLiteConfig config(int cacheKib) {
    SQLiteConfig config = new SQLiteConfig();
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    config.setOpenMode(SQLiteOpenMode.NOMUTEX);
    config.setBusyTimeout((int) LONGEST_LOCK.toMillis());
    config.setCacheSize(-cacheKib);
    config.setGetGeneratedKeys(false);
    return config;
  }

  private Sql open(SQLiteConfig config) {
    try {
      // As a URI, since a question mark in a plain name would begin the driver's options.
      return new Sql(config.createConnection("jdbc:sqlite:" + path.toUri()));
    } catch (SQLException e) {
      throw DatabaseFailure.of(e);
    }
  }
}
