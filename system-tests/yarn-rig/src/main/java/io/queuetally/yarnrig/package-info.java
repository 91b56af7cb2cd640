/** A stock ResourceManager and Hadoop's MiniKdc as programs, for the system tests to drive. */
@NullMarked
package io.queuetally.yarnrig;

import org.jspecify.annotations.NullMarked;
