/** Follows a live scheduler: polls it and publishes what changed. */
@NullMarked
package io.queuetally.app.collect;

import org.jspecify.annotations.NullMarked;
