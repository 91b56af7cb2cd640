package io.queuetally.topology.rollup;

import io.queuetally.topology.batches.StageSettings;
import io.queuetally.topology.figures.Amounts;
import io.queuetally.topology.figures.Figure;
import io.queuetally.topology.figures.HeapBudget;
import io.queuetally.topology.figures.Section;
import io.queuetally.topology.figures.Series;
import io.queuetally.topology.history.FreeHistory;
import io.queuetally.topology.history.HistoryWriter;
import io.queuetally.topology.history.Resolution;
import io.queuetally.topology.history.StepCopier;
import io.queuetally.topology.storage.ResultSink;
import io.queuetally.topology.storage.Segments;
import io.queuetally.topology.storage.SortedStore;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * Writes and publishes one task of a new epoch's second stage. Rows and history go on from a
 * recount of the things, so whatever was damaged before does not stay wrong.
 */
public final class NewRollUp {
  private final StageSettings settings;
  private final RollUp rollUp;
  private final BiConsumer<byte[], byte[]> steps;
  private final ResultSink results;
  private final long now;

  public NewRollUp(
      StageSettings settings,
      Segments segments,
      BiConsumer<byte[], byte[]> steps,
      ResultSink results,
      long now) {
    this.settings = settings;
    this.steps = steps;
    this.results = results;
    this.now = now;
    rollUp = new RollUp(settings, new HeapBudget(0), segments, null, results);
  }

  /** Returns whether the saved rows equalled the recount. */
  public boolean take(String name, SavedRollUp from, Map<Series, Amounts> recount) {
    RolledCluster saved = from.cluster(name);
    RolledCluster cluster = rollUp.cluster(name);
    cluster.continueFrom(saved.toRecord());
    cluster.silences.copy(saved.silences);
    cluster.bounds.copy(saved.bounds);

    recount.forEach(cluster.rows::change);
    Map<Series, Amounts> savedRows = saved.rows.levels();
    boolean agreed = differences(savedRows, cluster.rows.levels()).isEmpty();
    savedRows.forEach(
        (row, level) ->
            cluster.rows.changeOne(row, level.only(Figure::countsFinishedApplications)));

    if (cluster.asOf() != 0 && settings.history().finest() != null) {
      copyHistory(saved, cluster, from.steps, recount, from.stepsWereLost);
      from.steps.flush();
    }
    cluster.publish(results, false, now);
    return agreed;
  }

  /** Call it once, last. */
  public void save() {
    rollUp.journal.saveAsNew();
  }

  private void copyHistory(
      RolledCluster saved,
      RolledCluster cluster,
      SortedStore savedSteps,
      Map<Series, Amounts> recount,
      boolean stepsWereLost) {
    StepCopier copier =
        new StepCopier(
            cluster.name,
            cluster.asOf(),
            savedSteps,
            new HistoryWriter(settings.history(), settings.epoch(), savedSteps, ResultSink.NONE));
    Map<Series, Amounts> levels = new HashMap<>();
    recount.forEach(
        (booked, amounts) ->
            booked
                .fullRows()
                .forEach(
                    row -> levels.computeIfAbsent(row, first -> new Amounts()).add(amounts, 1)));
    Map<Series, Amounts> rows = cluster.rows.levels();
    boolean freeIsSound = keepFreeLevels(saved, copier, levels);

    for (Resolution resolution : settings.history().retention().keySet()) {
      long horizon =
          saved.bounds.horizons.containsKey(resolution)
              ? saved.bounds.horizons.get(resolution)
              : add(resolution, saved, copier);
      cluster.bounds.horizons.put(resolution, horizon);
      Map<Series, Amounts> closing = copier.closingLevels(resolution);
      Map<Series, Amounts> changes = differences(closing, levels);
      rows.forEach(
          (row, level) ->
              changes
                  .computeIfAbsent(row, first -> new Amounts())
                  .add(
                      level
                          .copy()
                          .add(closing.getOrDefault(row, new Amounts()), -1)
                          .only(Figure::countsFinishedApplications),
                      1));
      changes.forEach((series, change) -> copier.shift(resolution, horizon, series, change));
    }
    for (Resolution resolution : settings.history().retention().keySet()) {
      copier.copy(resolution, steps, results, settings.epoch(), cluster.revision() + 1);
    }
    if (freeIsSound && !stepsWereLost) {
      new FreeHistory(cluster.name, savedSteps).copy(steps);
    } else {
      cluster.bounds.freeSeededAt = Resolution.MINUTE.startOf(cluster.asOf());
    }
    cluster.advanceHorizons(cluster.asOf());
    cluster.historyReached(cluster.asOf());
  }

  /**
   * Adds to the levels what history has as available and overcommitted, which no recount of things
   * gives. Returns whether the partitions' other levels agree, so that their minutes can be kept.
   */
  private static boolean keepFreeLevels(
      RolledCluster saved, StepCopier copier, Map<Series, Amounts> levels) {
    Map<Series, Amounts> closing =
        saved.bounds.horizons.keySet().stream()
            .findFirst()
            .map(copier::closingLevels)
            .orElse(Map.of());
    closing.forEach(
        (series, level) ->
            levels
                .computeIfAbsent(series, first -> new Amounts())
                .add(level.only(Figure::stopsAtZero), 1));
    return differences(closing, levels).keySet().stream()
        .noneMatch(series -> series.section() == Section.PARTITIONS);
  }

  /**
   * Begins a resolution that was not kept, and returns its horizon. It reaches back as far as a
   * finer one does, and otherwise starts with its next whole step.
   */
  private static long add(Resolution added, RolledCluster saved, StepCopier copier) {
    Optional<Map.Entry<Resolution, Long>> finer =
        saved.bounds.horizons.entrySet().stream()
            .filter(kept -> kept.getKey().millis() < added.millis())
            .min(Map.Entry.comparingByValue());
    long known = finer.map(Map.Entry::getValue).orElse(saved.asOf());
    long horizon =
        finer.isPresent() && known <= saved.earliest()
            ? 0
            : added.startOf(known + added.millis() - 1);
    finer.ifPresent(fine -> copier.derive(added, horizon, fine.getKey()));
    return horizon;
  }

  /** What must be added to each series to reach the wanted levels, finished counts aside. */
  private static Map<Series, Amounts> differences(
      Map<Series, Amounts> found, Map<Series, Amounts> wanted) {
    Map<Series, Amounts> differences = new HashMap<>();
    wanted.forEach((series, level) -> differences.put(series, level.copy()));
    found.forEach(
        (series, level) ->
            differences
                .computeIfAbsent(series, first -> new Amounts())
                .add(level.only(figure -> !figure.countsFinishedApplications()), -1));
    differences.values().removeIf(Amounts::isEmpty);
    return differences;
  }
}
