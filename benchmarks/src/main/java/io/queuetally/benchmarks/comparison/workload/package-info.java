/** The seeded events of a very large site, and their recount. */
@NullMarked
package io.queuetally.benchmarks.comparison.workload;

import org.jspecify.annotations.NullMarked;
