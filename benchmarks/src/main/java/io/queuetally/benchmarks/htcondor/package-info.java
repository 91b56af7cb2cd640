/** Measures a poll of a large HTCondor pool. */
@NullMarked
package io.queuetally.benchmarks.htcondor;

import org.jspecify.annotations.NullMarked;
