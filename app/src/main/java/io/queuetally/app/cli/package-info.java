/** What all commands share: failures, exit statuses and stopping. */
@NullMarked
package io.queuetally.app.cli;

import org.jspecify.annotations.NullMarked;
