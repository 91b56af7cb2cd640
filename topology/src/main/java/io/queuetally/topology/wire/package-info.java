/**
 * Short cuts between the commonest records and their Avro encoding, which tests hold to the
 * library.
 */
@NullMarked
package io.queuetally.topology.wire;

import org.jspecify.annotations.NullMarked;
