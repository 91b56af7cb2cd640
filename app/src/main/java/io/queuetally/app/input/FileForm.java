package io.queuetally.app.input;

import io.queuetally.app.htcondor.AdForm;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.CharBuffer;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** What a file holds, told from its start and never from its name. */
sealed interface FileForm {
  int HEAD = 8 * 1024;

  Pattern EVENT_LINE = Pattern.compile("^\\h*+\\{.*\"type\"\\h*:", Pattern.MULTILINE);
  Pattern EVENTS_NOT_IN_LINES =
      Pattern.compile("(?:\\[\\s*+\\{|\\{\\h*+\\R)(?:[^{}]|\\{[^{}]*+})*?\"type\"\\s*:");
  Pattern ADS_FURTHER_DOWN =
      Pattern.compile("\\R(?:\\[\\s++\\{\\h*+\\R|\\{\\s++\\[ \\w|<classads>)");
  Pattern STATUS_TABLE = Pattern.compile("(?:Name|Machine) +(?:OpSys|Machine|Platform) ");

  record Empty() implements FileForm {}

  record Events() implements FileForm {}

  record Ads(AdForm form) implements FileForm {}

  /** Looks at the start of the text, and leaves it to be read. */
  static FileForm of(BufferedReader text) throws IOException {
    String start = peek(text);
    String head = start.stripLeading();
    if (head.isEmpty() && start.length() < HEAD) {
      return new Empty();
    }
    if (EVENTS_NOT_IN_LINES.matcher(head).region(0, Math.min(head.length(), 600)).lookingAt()) {
      throw new IOException("events must stand one on a line; `jq -c` rewrites them so");
    }
    if (STATUS_TABLE.matcher(head).lookingAt()) {
      throw new IOException("this is condor_status's table; save `condor_status -json` instead");
    }
    // A file of events may well start with a bad line that looks like something else.
    if (EVENT_LINE.matcher(head).find()) {
      return new Events();
    }
    AdForm ads = AdForm.startingWith(head);
    if (ads == null && ADS_FURTHER_DOWN.matcher(head).find()) {
      String first = Text.shown(head.lines().findFirst().orElse(""));
      throw new IOException("remove the text above the ads, which starts: " + first);
    }
    if (ads == AdForm.XML) {
      // XML allows nothing before its declaration.
      IOUtils.skipFully(text, start.length() - head.length());
    }
    return ads == null ? new Events() : new Ads(ads);
  }

  /** Stops at the first event, since a producer on a pipe may be slow to write more. */
  private static String peek(BufferedReader text) throws IOException {
    CharBuffer head = CharBuffer.allocate(HEAD);
    text.mark(HEAD + 1);
    String start = "";
    while (head.hasRemaining() && !EVENT_LINE.matcher(start).find() && text.read(head) >= 0) {
      start = new String(head.array(), 0, head.position());
    }
    text.reset();
    return start;
  }
}
