/** What makes up a figure: the things behind it, from the running pipeline. */
@NullMarked
package io.queuetally.app.explain;

import org.jspecify.annotations.NullMarked;
