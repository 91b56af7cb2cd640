/** Sets a scheduler's own figures beside those recomputed from its parts. */
@NullMarked
package io.queuetally.app.audit;

import org.jspecify.annotations.NullMarked;
