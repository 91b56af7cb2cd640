/** Exact sums, the rows they belong to, and their ratios. */
@NullMarked
package io.queuetally.topology.amounts;

import org.jspecify.annotations.NullMarked;
