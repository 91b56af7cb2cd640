/** The view as JMX beans. */
@NullMarked
package io.queuetally.app.jmx;

import org.jspecify.annotations.NullMarked;
