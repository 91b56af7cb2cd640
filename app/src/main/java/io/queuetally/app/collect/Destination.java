package io.queuetally.app.collect;

import io.queuetally.app.input.EventSink;
import java.time.Instant;
import java.util.Optional;

/** The pipeline, as a collector sees it. */
interface Destination {
  /** A new sink. One that has failed is not used again. */
  EventSink open();

  /** The cluster's clock, or empty if the pipeline has not seen the cluster. */
  Optional<Instant> asOf(String cluster);
}
