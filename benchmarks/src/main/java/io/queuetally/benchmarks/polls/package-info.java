/** What the benchmarks of the collectors share. */
@NullMarked
package io.queuetally.benchmarks.polls;

import org.jspecify.annotations.NullMarked;
