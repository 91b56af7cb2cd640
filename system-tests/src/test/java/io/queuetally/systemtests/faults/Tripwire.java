package io.queuetally.systemtests.faults;

import java.io.File;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;

/**
 * Halts an instance at the worst moment, which a signal from outside rarely hits: the brokers have
 * its output, and it has not committed its input. A file named after a topic arms it, once.
 */
public final class Tripwire implements ProducerInterceptor<byte[], byte[]> {
  static final String FOLDER = "tripwire.folder";
  static final int EXIT_STATUS = 99;

  private String folder;

  @Override
  public void configure(Map<String, ?> settings) {
    folder = (String) settings.get(FOLDER);
  }

  @Override
  public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> record) {
    return record;
  }

  @Override
  public void onAcknowledgement(RecordMetadata written, Exception error) {
    if (error == null && new File(folder, written.topic()).delete()) {
      Runtime.getRuntime().halt(EXIT_STATUS);
    }
  }

  @Override
  public void close() {}
}
