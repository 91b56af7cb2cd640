/** Avro in Confluent's wire format, against any registry that speaks Confluent's REST API. */
@NullMarked
package io.queuetally.schemas.serde;

import org.jspecify.annotations.NullMarked;
