/** Reads what condor_status prints, from a file or from a live pool. */
@NullMarked
package io.queuetally.app.htcondor;

import org.jspecify.annotations.NullMarked;
