/** The public face of the pipeline: its settings, its topics and the topology itself. */
@NullMarked
package io.queuetally.topology;

import org.jspecify.annotations.NullMarked;
