/** What the first stage sends to the second. */
@NullMarked
package io.queuetally.topology.batches;

import org.jspecify.annotations.NullMarked;
