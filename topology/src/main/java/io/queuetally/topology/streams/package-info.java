/** The Kafka Streams processors, stores and serdes that drive the arithmetic. */
@NullMarked
package io.queuetally.topology.streams;

import org.jspecify.annotations.NullMarked;
