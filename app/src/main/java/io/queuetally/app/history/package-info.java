/** Answers questions about the past from the history topics. */
@NullMarked
package io.queuetally.app.history;

import org.jspecify.annotations.NullMarked;
