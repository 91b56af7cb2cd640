package io.queuetally.topology.rules;

import io.queuetally.schemas.RejectionCode;

/** Why an event is rejected. */
public record Fault(RejectionCode code, String reason) {}
