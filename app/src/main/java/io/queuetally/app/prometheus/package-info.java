/** The view and the pipeline's health as Prometheus metrics. */
@NullMarked
package io.queuetally.app.prometheus;

import org.jspecify.annotations.NullMarked;
