/** Turns files, folders and snapshots of a scheduler into events. */
@NullMarked
package io.queuetally.app.input;

import org.jspecify.annotations.NullMarked;
