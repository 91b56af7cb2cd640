/** Answers with the options and in the layouts of HTCondor's {@code condor_stats}. */
@NullMarked
package io.queuetally.app.stats;

import org.jspecify.annotations.NullMarked;
