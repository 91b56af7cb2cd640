/** The programs that are measured, and how each is known to have finished correctly. */
@NullMarked
package io.queuetally.benchmarks.comparison.contenders;

import org.jspecify.annotations.NullMarked;
