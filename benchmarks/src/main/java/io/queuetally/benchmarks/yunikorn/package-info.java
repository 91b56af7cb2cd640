/** Measures the YuniKorn collector. */
@NullMarked
package io.queuetally.benchmarks.yunikorn;

import org.jspecify.annotations.NullMarked;
