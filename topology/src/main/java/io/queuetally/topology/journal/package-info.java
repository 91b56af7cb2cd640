/** State that lives in objects and is logged, whole, before each commit. */
@NullMarked
package io.queuetally.topology.journal;

import org.jspecify.annotations.NullMarked;
