/** Slot counts and queue usage in the Kafka Streams DSL. */
@NullMarked
package io.queuetally.benchmarks.comparison.dsl;

import org.jspecify.annotations.NullMarked;
