/** Measures Queuetally beside what users would build instead, and against its own targets. */
@NullMarked
package io.queuetally.benchmarks.comparison;

import org.jspecify.annotations.NullMarked;
