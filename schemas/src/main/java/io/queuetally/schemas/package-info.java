/** Events, topic names, keys and the publisher: what a producer or consumer needs. */
@NullMarked
package io.queuetally.schemas;

import org.jspecify.annotations.NullMarked;
