/** What makes an event acceptable. */
@NullMarked
package io.queuetally.topology.rules;

import org.jspecify.annotations.NullMarked;
