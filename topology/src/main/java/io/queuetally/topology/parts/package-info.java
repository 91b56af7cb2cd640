/** The things that make up a figure. */
@NullMarked
package io.queuetally.topology.parts;

import org.jspecify.annotations.NullMarked;
