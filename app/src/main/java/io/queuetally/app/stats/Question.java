package io.queuetally.app.stats;

import io.queuetally.app.cli.Failure;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;

/**
 * What the options ask for.
 *
 * @param name null for a list
 * @param from the start of the range, given the pool's clock
 * @param to its end, given the pool's clock
 */
record Question(
    Subject subject, @Nullable String name, LongUnaryOperator from, LongUnaryOperator to) {
  static final String EVERY_NAME = "*";

  private static final int HOURS_A_DAY = 24;

  /** Takes the options in the order given: as in the real program, a later one overrides. */
  static Question of(List<OptionSpec> options, Clock clock) {
    Subject subject = null;
    String name = null;
    int hours = HOURS_A_DAY;
    Long from = null;
    Long to = null;
    for (OptionSpec option : options) {
      String flag = option.longestName();
      Optional<Subject> asked = Subject.ofOption(flag);
      if (asked.isPresent()) {
        subject = asked.get();
        name = flag.endsWith("query") ? option.getValue() : null;
      } else if (flag.startsWith("-last")) {
        hours = hours(option);
        from = null;
        to = null;
      } else if (flag.equals("-from")) {
        from = midnight(option, clock);
      } else if (flag.equals("-to")) {
        to = midnight(option, clock);
      }
    }
    if (subject == null) {
      throw Failure.usage(
          "give a list or a query, such as -resgrouplist or -resgroupquery Total; see --help");
    } else if (from != null && from > clock.millis()) {
      throw Failure.usage("the range is empty: -from is in the future");
    } else if (from != null && to != null && to < from) {
      throw Failure.usage("the range is reversed: -from is later than -to");
    } else if (from != null && from.equals(to)) {
      throw Failure.usage("the range is empty: -from and -to are the same midnight");
    }
    long back = Duration.ofHours(hours).toMillis();
    return new Question(
        subject,
        name,
        from == null ? now -> now - back : fixed(from),
        to == null ? now -> now : fixed(to));
  }

  boolean wants(String other) {
    return name == null || name.equals(EVERY_NAME) || name.equals(other);
  }

  private static LongUnaryOperator fixed(long time) {
    return now -> time;
  }

  private static int hours(OptionSpec option) {
    int hours =
        switch (option.longestName()) {
          case "-lastday" -> HOURS_A_DAY;
          case "-lastweek" -> 7 * HOURS_A_DAY;
          case "-lastmonth" -> 30 * HOURS_A_DAY;
          default -> option.<Integer>getValue();
        };
    if (hours < 1) {
      throw Failure.usage("the range is empty: -lasthours takes 1 or more");
    }
    return hours;
  }

  /** Local time. Scripts count on a day or month past its end rolling over, and on short years. */
  private static long midnight(OptionSpec option, Clock clock) {
    int[] given = option.getValue();
    int month = given[given.length - 3];
    int day = given[given.length - 2];
    int year = given[given.length - 1];
    if (month < 0 || month > 13 || Math.abs(day) > 366 || year < 0 || year > 9999) {
      throw Failure.usage(option.longestName() + " takes a month, a day and a year, in that order");
    }
    int century = year < 50 ? 2000 : year <= 1900 ? 1900 : 0;
    return LocalDate.of(century + year, 1, 1)
        .plusMonths(month - 1L)
        .plusDays(day - 1L)
        .atStartOfDay(clock.getZone())
        .toInstant()
        .toEpochMilli();
  }
}
