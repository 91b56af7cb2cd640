package io.queuetally.schemas.serde;

import org.apache.kafka.common.errors.RetriableException;

/** The registry gave no usable answer. This says nothing about the record: try again. */
public final class RegistryUnavailableException extends RetriableException {
  private static final long serialVersionUID = 1L;

  public RegistryUnavailableException(String message) {
    super(message);
  }
}
