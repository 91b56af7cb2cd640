package io.queuetally.app.report;

import java.util.regex.Pattern;
import org.jline.utils.WCWidth;

/** Other people's text on a terminal. */
public final class TerminalText {
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

  private TerminalText() {}

  /** Spells out each character that could move the cursor, reorder a line or hide in it. */
  public static String safe(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(found -> "\\\\u%04x".formatted(found.group().codePointAt(0)));
  }

  /** The columns that safe text takes up. */
  static int width(String text) {
    return text.codePoints().map(WCWidth::wcwidth).sum();
  }
}
