package io.queuetally.schemas;

import java.util.Locale;

/** Why an event was rejected. The labels are stable. */
public enum RejectionCode {
  /** Not JSON, not a ClassAd, not Avro in the wire format, or no value at all. */
  UNDECODABLE,
  UNKNOWN_SCHEMA,
  MISSING_FIELD,
  /** A field has the wrong type, or is an expression that has no value. */
  WRONG_TYPE,
  UNKNOWN_TYPE,
  UNKNOWN_STATE,
  OUT_OF_RANGE,
  RESERVED_NAME,
  BAD_QUEUE_PATH,
  /** Before 1980, or over a minute after its arrival. */
  BAD_TIME,
  /** About an unknown thing, and no later than something already forgotten. */
  TOO_OLD,
  OVER_LIMIT,
  /** An ask or allocation whose application stayed unknown for 24 hours. */
  ORPHANED;

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
