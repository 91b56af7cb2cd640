package io.queuetally.schemas.serde;

import java.util.Map;
import org.apache.avro.specific.SpecificRecord;
import org.apache.avro.util.ClassSecurityValidator;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.utils.Utils;

/** The one source of Avro serdes, so that Confluent's can be chosen by name. */
public final class AvroSerdes {
  /** The class to load: a {@link Serde} of generated records, with a public constructor. */
  public static final String SERDE_CLASS = "avro.serde.class";

  public static final String REGISTRY_URL = "schema.registry.url";

  static {
    // Avro instantiates only the generated classes that it has been told to trust.
    ClassSecurityValidator.setGlobal(
        ClassSecurityValidator.composite(
            ClassSecurityValidator.getGlobal(),
            type -> type.getName().startsWith("io.queuetally.schemas.")));
  }

  private AvroSerdes() {}

  /** A configured serde for record values. Settings that it does not know are ignored. */
  @SuppressWarnings("unchecked")
  public static <T extends SpecificRecord> Serde<T> create(Map<String, ?> settings) {
    Object configured = settings.get(SERDE_CLASS);
    Serde<T> serde;
    try {
      serde =
          configured == null
              ? new RegistryAvroSerde<>()
              : Utils.newInstance(configured.toString(), Serde.class);
    } catch (ClassNotFoundException | ClassCastException e) {
      throw new ConfigException(SERDE_CLASS, configured, "no such serde is on the class path");
    }
    serde.configure(settings, false);
    return serde;
  }

  /** Lets Avro build the generated records, for code that decodes them without a serde. */
  public static void trustGeneratedClasses() {
    // Loading this class is what does it.
  }
}
