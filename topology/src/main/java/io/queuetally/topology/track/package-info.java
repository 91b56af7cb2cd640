/**
 * The first stage: remembers each thing's state, and books contribution(new) - contribution(old).
 */
@NullMarked
package io.queuetally.topology.track;

import org.jspecify.annotations.NullMarked;
