package io.queuetally.benchmarks.comparison.rig;

/**
 * One run, from the opening of the gate until the whole result was committed.
 *
 * @param cpuSeconds of the contender's process, its compilers and garbage collector included
 * @param peakResidentMib since the process began
 */
public record Measurement(
    int events,
    double seconds,
    double cpuSeconds,
    double compilerSeconds,
    double brokerCpuSeconds,
    long peakResidentMib,
    long bytesWritten) {

  public double eventsPerSecond() {
    return events / seconds;
  }

  public double cpuSecondsPerMillion() {
    return perMillion(cpuSeconds);
  }

  /** Compiling is paid once, however many events follow. */
  public double cpuSecondsPerMillionWithoutCompiler() {
    return perMillion(cpuSeconds - compilerSeconds);
  }

  public double brokerCpuSecondsPerMillion() {
    return perMillion(brokerCpuSeconds);
  }

  public double bytesPerEvent() {
    return (double) bytesWritten / events;
  }

  private double perMillion(double amount) {
    return amount * 1e6 / events;
  }
}
