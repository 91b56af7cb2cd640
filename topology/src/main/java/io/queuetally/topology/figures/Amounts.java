package io.queuetally.topology.figures;

import io.queuetally.topology.storage.In;
import io.queuetally.topology.storage.Out;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Exact signed sums by measure. A sum is a long until it outgrows one, and is one again when it
 * fits. Zeros are not held.
 */
public final class Amounts implements Sums {
  private static final Measure[] NO_MEASURES = {};
  private static final long[] NO_VALUES = {};

  private Measure[] measures = NO_MEASURES;
  private long[] values = NO_VALUES;

  /** Where an element is set, it stands in for that of {@code values}. */
  private @Nullable BigInteger @Nullable [] large;

  private int size;

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public Measure measure(int index) {
    return measures[index];
  }

  public BigInteger value(int index) {
    BigInteger value = large(index);
    return value != null ? value : BigInteger.valueOf(values[index]);
  }

  /** The sum if it fits a long, and otherwise zero. */
  public long valueIfLong(int index) {
    return values[index];
  }

  @Override
  public BigInteger get(Measure measure) {
    int index = indexOf(measure);
    return index < 0 ? BigInteger.ZERO : value(index);
  }

  public BigDecimal decimal(Measure measure) {
    int index = indexOf(measure);
    if (index < 0) {
      return BigDecimal.ZERO;
    }
    BigInteger value = large(index);
    return value != null ? new BigDecimal(value) : BigDecimal.valueOf(values[index]);
  }

  public boolean has(Measure measure) {
    return indexOf(measure) >= 0;
  }

  public boolean has(Figure figure) {
    for (int index = 0; index < size; index++) {
      if (measures[index].figure() == figure) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Map<String, BigInteger> resources(Figure figure) {
    Map<String, BigInteger> resources = new TreeMap<>();
    for (int index = 0; index < size; index++) {
      String resource = measures[index].resource();
      if (resource != null && measures[index].figure() == figure) {
        resources.put(resource, value(index));
      }
    }
    return resources;
  }

  public Amounts add(Measure measure, long amount) {
    if (amount == 0) {
      return this;
    }
    int index = indexOf(measure);
    if (index < 0) {
      append(measure, amount);
      return this;
    }
    long sum = values[index] + amount;
    boolean overflows = ((values[index] ^ sum) & (amount ^ sum)) < 0;
    if (overflows || large(index) != null) {
      set(index, value(index).add(BigInteger.valueOf(amount)));
    } else if (sum == 0) {
      remove(index);
    } else {
      values[index] = sum;
    }
    return this;
  }

  public Amounts add(Measure measure, BigInteger amount) {
    if (amount.bitLength() < Long.SIZE) {
      return add(measure, amount.longValue());
    }
    int index = indexOf(measure);
    if (index < 0) {
      append(measure, 0);
      index = size - 1;
    }
    set(index, value(index).add(amount));
    return this;
  }

  /** Adds {@code amount x factor}. */
  public Amounts add(Measure measure, long amount, long factor) {
    long product = amount * factor;
    return Math.multiplyHigh(amount, factor) == product >> 63
        ? add(measure, product)
        : add(measure, BigInteger.valueOf(amount).multiply(BigInteger.valueOf(factor)));
  }

  /** Adds each of another's sums, times the factor. */
  public Amounts add(Amounts other, long factor) {
    reserve(other.size);
    for (int index = 0; index < other.size; index++) {
      addOne(other, index, factor);
    }
    return this;
  }

  private void addOne(Amounts other, int index, long factor) {
    BigInteger value = other.large(index);
    if (value == null) {
      add(other.measures[index], other.values[index], factor);
    } else {
      add(other.measures[index], value.multiply(BigInteger.valueOf(factor)));
    }
  }

  public void clear() {
    size = 0;
    large = null;
  }

  public Amounts copy() {
    Amounts copy = new Amounts();
    copy.measures = Arrays.copyOf(measures, size);
    copy.values = Arrays.copyOf(values, size);
    copy.large = large == null ? null : Arrays.copyOf(large, size);
    copy.size = size;
    return copy;
  }

  /** Equal for amounts that are the same. */
  public int fingerprint() {
    long mixed = 0;
    for (int index = 0; index < size; index++) {
      mixed += (values[index] + 1) * (2L * measures[index].hashCode() + 1);
    }
    return (int) ((mixed * 0x9E3779B97F4A7C15L) >>> 40);
  }

  public boolean sameAs(Amounts other) {
    if (this == other) {
      return true;
    } else if (size != other.size) {
      return false;
    }
    for (int index = 0; index < size; index++) {
      int match = other.indexOf(measures[index]);
      if (match < 0
          || values[index] != other.values[match]
          || !Objects.equals(large(index), other.large(match))) {
        return false;
      }
    }
    return true;
  }

  public void write(Out out) {
    out.number(size);
    for (int index = 0; index < size; index++) {
      measures[index].write(out);
      BigInteger value = large(index);
      // No sum is zero, so a zero can announce a large one.
      out.number(values[index]);
      if (value != null) {
        out.bytes(value.toByteArray());
      }
    }
  }

  public static Amounts read(In in) {
    return new Amounts().replaceWith(in);
  }

  /** Reads as {@link #read} does, but into this one. */
  public Amounts replaceWith(In in) {
    clear();
    int count = in.count();
    reserve(count);
    for (int index = 0; index < count; index++) {
      append(Measure.read(in), in.number());
      if (values[index] == 0) {
        set(index, new BigInteger(in.bytes()));
      }
    }
    return this;
  }

  @Override
  public String toString() {
    return IntStream.range(0, size)
        .mapToObj(index -> measures[index] + "=" + value(index))
        .toList()
        .toString();
  }

  private int indexOf(Measure measure) {
    return measure.indexIn(measures, size);
  }

  private @Nullable BigInteger large(int index) {
    return large == null ? null : large[index];
  }

  private void set(int index, BigInteger value) {
    boolean fits = value.bitLength() < Long.SIZE;
    if (large == null) {
      large = new BigInteger[values.length];
    }
    large[index] = fits ? null : value;
    values[index] = fits ? value.longValue() : 0;
    if (value.signum() == 0) {
      remove(index);
    }
  }

  private void append(Measure measure, long amount) {
    if (size == values.length) {
      reserve(Math.max(4, 2 * size));
    }
    measures[size] = measure;
    values[size++] = amount;
  }

  private void reserve(int capacity) {
    if (capacity > values.length) {
      measures = Arrays.copyOf(measures, capacity);
      values = Arrays.copyOf(values, capacity);
      large = large == null ? null : Arrays.copyOf(large, capacity);
    }
  }

  private void remove(int index) {
    size--;
    measures[index] = measures[size];
    values[index] = values[size];
    if (large != null) {
      large[index] = large[size];
      large[size] = null;
    }
  }

  /** A copy with the figures that are wanted. */
  public Amounts only(Predicate<Figure> wanted) {
    return onlyMeasures(measure -> wanted.test(measure.figure()));
  }

  public Amounts onlyMeasures(Predicate<Measure> wanted) {
    Amounts kept = new Amounts();
    for (int index = 0; index < size; index++) {
      if (wanted.test(measures[index])) {
        kept.addOne(this, index, 1);
      }
    }
    return kept;
  }

  /** One figure's sums. It may be this very object, so do not change it. */
  public Amounts of(Figure figure) {
    for (int index = 0; index < size; index++) {
      if (measures[index].figure() != figure) {
        return only(other -> other == figure);
      }
    }
    return this;
  }

  /** For each measure, the lesser of the two sums. */
  public Amounts lesser(Amounts other) {
    Amounts lesser = copy();
    Amounts excess = copy().add(other, -1);
    for (int index = 0; index < excess.size; index++) {
      lesser.add(excess.measures[index], excess.value(index).max(BigInteger.ZERO).negate());
    }
    return lesser;
  }
}
