/** Measures history's queries and storage. */
@NullMarked
package io.queuetally.benchmarks.history;

import org.jspecify.annotations.NullMarked;
