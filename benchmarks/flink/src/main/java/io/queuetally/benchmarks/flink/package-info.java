/** Slot counts and queue usage in Flink SQL. */
@NullMarked
package io.queuetally.benchmarks.flink;

import org.jspecify.annotations.NullMarked;
