/**
 * The second stage: fans changes out to ancestors and totals, takes ratios and publishes revisions.
 */
@NullMarked
package io.queuetally.topology.rollup;

import org.jspecify.annotations.NullMarked;
