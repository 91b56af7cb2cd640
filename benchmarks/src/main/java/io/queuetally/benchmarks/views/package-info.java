/** Benchmarks of the surfaces that serve the figures. */
@NullMarked
package io.queuetally.benchmarks.views;

import org.jspecify.annotations.NullMarked;
