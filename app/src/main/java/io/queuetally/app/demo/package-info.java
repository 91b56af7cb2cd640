/** The demo: samples from real schedulers, and simulated ones that keep changing. */
@NullMarked
package io.queuetally.app.demo;

import org.jspecify.annotations.NullMarked;
