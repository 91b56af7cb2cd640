/** Time-weighted history, kept in steps of several sizes. */
@NullMarked
package io.queuetally.topology.history;

import org.jspecify.annotations.NullMarked;
