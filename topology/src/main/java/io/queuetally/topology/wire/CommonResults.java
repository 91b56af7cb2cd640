package io.queuetally.topology.wire;

import io.queuetally.schemas.results.HistoryFigure;
import io.queuetally.schemas.results.HistoryStep;
import io.queuetally.schemas.results.SlotStep;
import io.queuetally.topology.journal.Out;
import java.math.BigDecimal;
import org.apache.avro.specific.SpecificRecord;

/**
 * Writes the steps of history, which are most of the results, to the same bytes as Avro's general
 * writer at a third of its cost. All else is left to that writer.
 */
public final class CommonResults {
  private static final int LONG_DIGITS = 18;
  private static final int DECIMAL_DIGITS = 76;

  private CommonResults() {}

  /** Returns false, with part of the record written, if it is not one for this short cut. */
  public static boolean write(SpecificRecord record, Out out) {
    if (record instanceof SlotStep step) {
      slotStep(step, out);
      return true;
    }
    return record instanceof HistoryStep step && historyStep(step, out);
  }

  private static void slotStep(SlotStep step, Out out) {
    out.text(step.getCluster()).number(step.getEpoch()).text(step.getName());
    out.number(step.getStart().toEpochMilli()).number(step.getStepSeconds());
    out.number(step.getPresentMillis());
    out.fixedReal(step.getLoadAvgArea()).fixedReal(step.getKeyboardIdleArea());
    out.number(step.getStatedAt().toEpochMilli()).number(step.getUntil().toEpochMilli());
    out.text(step.getState()).fixedReal(step.getLoadAvg()).number(step.getKeyboardIdle());
  }

  private static boolean historyStep(HistoryStep step, Out out) {
    out.text(step.getCluster()).number(step.getEpoch()).number(step.getRevision());
    out.text(step.getResolution()).text(step.getSection());
    out.text(step.getName()).text(step.getPartition());
    out.number(step.getStart().toEpochMilli()).number(step.getAsOf().toEpochMilli());
    if (!step.getFigures().isEmpty()) {
      out.number(step.getFigures().size());
    }
    for (HistoryFigure figure : step.getFigures()) {
      out.text(figure.getFigure()).optionalText(figure.getResource());
      if (!decimal(figure.getArea(), out) || !decimal(figure.getClosing(), out)) {
        return false;
      }
    }
    out.number(0).number(step.getStarted()).number(step.getWaitMillis());
    return true;
  }

  private static boolean decimal(BigDecimal value, Out out) {
    if (value.precision() <= LONG_DIGITS) {
      out.twosComplement(value.longValue());
    } else {
      out.bytes(value.unscaledValue().toByteArray());
    }
    return value.scale() == 0 && value.precision() <= DECIMAL_DIGITS;
  }
}
