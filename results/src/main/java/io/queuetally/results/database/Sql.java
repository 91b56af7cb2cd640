package io.queuetally.results.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One connection, for one thread. Values reach it only as parameters. */
public final class Sql implements AutoCloseable {
  /** Reads from a statement's results. */
  public interface RowReader<T extends @Nullable Object> {
    T read(ResultSet rows) throws SQLException;
  }

  /** Takes each row of a statement's results. */
  public interface RowAction {
    void take(ResultSet row) throws SQLException;
  }

  private final Connection connection;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();

  Sql(Connection connection) {
    this.connection = connection;
  }

  /** Returns how many rows it changed. */
  public int update(String statement, @Nullable Object... values) {
    try {
      return bound(cached(statement), values).executeUpdate();
    } catch (SQLException e) {
      throw DatabaseFailure.of(e);
    }
  }

  /** Gives the reader all the results. It must not run the same statement meanwhile. */
  public <T> T query(String statement, RowReader<T> reader, @Nullable Object... values) {
    try (ResultSet rows = bound(cached(statement), values).executeQuery()) {
      return reader.read(rows);
    } catch (SQLException e) {
      throw DatabaseFailure.of(e);
    }
  }

  public <T> Optional<T> first(String statement, RowReader<T> row, @Nullable Object... values) {
    return query(
        statement, rows -> rows.next() ? Optional.of(row.read(rows)) : Optional.empty(), values);
  }

  /** The first column of the first row, or 0. */
  public long number(String statement, @Nullable Object... values) {
    return query(statement, rows -> rows.next() ? rows.getLong(1) : 0, values);
  }

  public void each(String statement, RowAction action, @Nullable Object... values) {
    query(
        statement,
        rows -> {
          while (rows.next()) {
            action.take(rows);
          }
          return true;
        },
        values);
  }

  /** Reads rows only as they are wanted, for as long as the connection is open. */
  public <T> Stream<T> stream(String statement, RowReader<T> row, @Nullable Object... values) {
    try {
      PreparedStatement own = connection.prepareStatement(statement);
      ResultSet rows = bound(own, values).executeQuery();
      return Stream.generate(() -> next(own, rows, row))
          .takeWhile(Optional::isPresent)
          .map(Optional::get);
    } catch (SQLException e) {
      throw DatabaseFailure.of(e);
    }
  }

  /** A column that may be null. */
  public static @Nullable Long optional(ResultSet row, String column) throws SQLException {
    long value = row.getLong(column);
    return row.wasNull() ? null : value;
  }

  /** After a failure the connection must be closed, which rolls the transaction back. */
  void write(Runnable changes) {
    setWriting(true);
    changes.run();
    setWriting(false);
  }

  /**
   * Begins or commits a transaction. The driver must know of it, or it tries to commit after every
   * statement.
   */
  void setWriting(boolean writing) {
    try {
      connection.setAutoCommit(!writing);
    } catch (SQLException e) {
      throw DatabaseFailure.of(e);
    }
  }

  void script(String statements) {
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(statements);
    } catch (SQLException e) {
      throw DatabaseFailure.of(e);
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw DatabaseFailure.of(e);
    }
  }

  private static <T> Optional<T> next(Statement statement, ResultSet rows, RowReader<T> row) {
    try {
      if (rows.next()) {
        return Optional.of(row.read(rows));
      }
      statement.close();
      return Optional.empty();
    } catch (SQLException e) {
      throw DatabaseFailure.of(e);
    }
  }

  private PreparedStatement cached(String statement) throws SQLException {
    PreparedStatement found = prepared.get(statement);
    if (found == null) {
      found = connection.prepareStatement(statement);
      prepared.put(statement, found);
    }
    return found;
  }

  private static PreparedStatement bound(PreparedStatement statement, @Nullable Object[] values)
      throws SQLException {
    for (int at = 0; at < values.length; at++) {
      statement.setObject(at + 1, values[at]);
    }
    return statement;
  }
}
