/** A broker in its own JVM, preloaded with events that are held back until the clock starts. */
@NullMarked
package io.queuetally.benchmarks.comparison.rig;

import org.jspecify.annotations.NullMarked;
