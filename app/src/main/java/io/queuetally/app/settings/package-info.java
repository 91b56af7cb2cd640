/** Settings from flags, the environment and a file, and the way to a pipeline. */
@NullMarked
package io.queuetally.app.settings;

import org.jspecify.annotations.NullMarked;
