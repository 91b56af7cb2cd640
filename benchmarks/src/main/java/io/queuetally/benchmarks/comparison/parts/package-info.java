/** The measurements, each of which can be run alone. */
@NullMarked
package io.queuetally.benchmarks.comparison.parts;

import org.jspecify.annotations.NullMarked;
