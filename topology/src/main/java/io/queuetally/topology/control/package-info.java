/** Questions to a running pipeline, and its answers, over two topics. */
@NullMarked
package io.queuetally.topology.control;

import org.jspecify.annotations.NullMarked;
