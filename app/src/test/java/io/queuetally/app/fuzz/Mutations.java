package io.queuetally.app.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Random;

/** Damages a good input in a few random ways. Each character here stands for one byte. */
final class Mutations {
  private static final List<String> TOKENS =
      List.of(
          ("[ ] { } ( ) \" ' \\ ; , : = \n \r \n\n \0 # - . 0 9 e null NaN undefined true 1e999"
                  + " 1e-999 1e2147483648 1e999999999 -9223372036854775808 \\777 \\ud800 /Expr("
                  + " /Expr()/ <c> </c> <l> </a> <un/> <!-- <![CDATA[ <!DOCTYPE &#0; &x; {\"a\":"
                  + " \u00ef\u00bb\u00bf \u00ff\u00fe \u00c3 \u001f\u008b \u001b"
                  // Avro's encodings of huge lengths and counts, positive and negative.
                  + " \u00fe\u00ff\u00ff\u00ff\u0007 \u00e0\u00ff\u00ff\u00ff\u000f"
                  + " \u00fd\u00ff\u00ff\u00ff\u0007 \u0080\u0080\u0080@"
                  + " \u00ff\u00ff\u00ff\u00ff\u00ff\u00ff\u00ff\u00ff\u00ff\u0001")
              .split(" ", -1));

  private Mutations() {}

  static byte[] of(byte[] sample, Random random) {
    StringBuilder bytes = new StringBuilder(new String(sample, ISO_8859_1));
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      int from = random.nextInt(bytes.length() + 1);
      int to = Math.min(bytes.length(), from + random.nextInt(12));
      String token = random.nextInt(20) == 0 ? " " : TOKENS.get(random.nextInt(TOKENS.size()));
      switch (random.nextInt(8)) {
        case 0 -> bytes.setLength(from);
        case 1 -> bytes.delete(from, to);
        case 2 -> bytes.replace(from, from + 1, String.valueOf((char) random.nextInt(256)));
        case 3 -> bytes.insert(random.nextInt(from + 1), bytes.substring(from, to));
        case 4 -> bytes.replace(from, to, token);
        case 5 -> bytes.insert(from, token.repeat(random.nextInt(20) == 0 ? 100_000 : 70));
        default -> bytes.insert(from, token);
      }
    }
    return bytes.toString().getBytes(ISO_8859_1);
  }
}
