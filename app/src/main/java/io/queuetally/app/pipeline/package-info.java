/** Starting, feeding and looking after the pipeline. */
@NullMarked
package io.queuetally.app.pipeline;

import org.jspecify.annotations.NullMarked;
