/** How long one poll of a large YARN cluster takes. */
@NullMarked
package io.queuetally.benchmarks.yarn;

import org.jspecify.annotations.NullMarked;
