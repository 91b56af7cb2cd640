/**
 * Barriers: how every task learns that it has seen all that came before a cluster's clock or
 * heartbeat.
 */
@NullMarked
package io.queuetally.topology.barriers;

import org.jspecify.annotations.NullMarked;
