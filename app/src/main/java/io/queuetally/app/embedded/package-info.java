/** A Kafka broker and a schema registry inside this process, on loopback. */
@NullMarked
package io.queuetally.app.embedded;

import org.jspecify.annotations.NullMarked;
