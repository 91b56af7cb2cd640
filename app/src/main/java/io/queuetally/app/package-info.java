/** The program's entry point. */
@NullMarked
package io.queuetally.app;

import org.jspecify.annotations.NullMarked;
