/** A short cut from the bytes of the commonest events to their records. */
@NullMarked
package io.queuetally.topology.decoding;

import org.jspecify.annotations.NullMarked;
