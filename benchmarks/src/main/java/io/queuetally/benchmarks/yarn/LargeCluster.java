package io.queuetally.benchmarks.yarn;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The responses of a made-up cluster, with the fields and so the size of Hadoop 3.5's. Every
 * application runs ten containers and asks for more; one in ten spans two partitions.
 */
final class LargeCluster {
  static final int NODES = 10_000;
  static final int APPLICATIONS = 10_000;
  static final int SPANNING = APPLICATIONS / 10;
  static final int QUEUES = 200;

  private static final String NODE =
      """
      {"rack":"/rack7","state":"RUNNING","id":"worker%1$d:45454","nodeHostName":"worker%1$d",\
      "nodeHTTPAddress":"worker%1$d:8042","lastHealthUpdate":1767607200000,"version":"3.5.0",\
      "healthReport":"","numContainers":10,"usedMemoryMB":40960,"availMemoryMB":24576,\
      "usedVirtualCores":10,"availableVirtualCores":6,"memUtilization":0.0,"cpuUtilization":0.0,\
      "numRunningOpportContainers":0,"usedMemoryOpportGB":0,"usedVirtualCoresOpport":0,\
      "numQueuedContainers":0,"nodeLabels":[%2$s],"allocationTags":{},"resourceUtilization":\
      {"nodePhysicalMemoryMB":0,"nodeVirtualMemoryMB":0,"nodeCPUUsage":0.0,\
      "aggregatedContainersPhysicalMemoryMB":0,"aggregatedContainersVirtualMemoryMB":0,\
      "containersCPUUsage":0.0},"usedResource":%3$s,"availableResource":%4$s,\
      "nodeAttributesInfo":{},"totalResource":%5$s}""";
  private static final String APPLICATION =
      """
      {"id":"application_1767600000000_%1$05d","user":"user%2$d","name":"job","queue":"root.q%2$d",\
      "state":"RUNNING","finalStatus":"UNDEFINED","progress":10.0,"trackingUI":"ApplicationMaster",\
      "trackingUrl":"http://rm:8088/proxy/application_1767600000000_%1$05d/","diagnostics":"",\
      "clusterId":1767600000000,"applicationType":"SPARK","applicationTags":"","priority":0,\
      "startedTime":1767607000000,"launchTime":1767607001000,"finishedTime":0,"elapsedTime":9048,\
      "amContainerLogs":"http://worker1:8042/node/containerlogs/container_1767600000000_%1$05d_01_000001/u",\
      "amHostHttpAddress":"worker1:8042","masterNodeId":"worker1:45454","allocatedMB":40960,\
      "allocatedVCores":10,"reservedMB":0,"reservedVCores":0,"runningContainers":10,\
      "memorySeconds":71687,"vcoreSeconds":34,"queueUsagePercentage":2.0,"clusterUsagePercentage":0.01,\
      "resourceSecondsMap":{"entry":[{"key":"memory-mb","value":71687},{"key":"vcores","value":34}]},\
      "preemptedResourceMB":0,"preemptedResourceVCores":0,"numNonAMContainerPreempted":0,\
      "numAMContainerPreempted":0,"preemptedMemorySeconds":0,"preemptedVcoreSeconds":0,\
      "resourceRequests":[%3$s],"logAggregationStatus":"DISABLED","unmanagedApplication":false,\
      "amNodeLabelExpression":"","resourceInfo":{"resourceUsagesByPartition":[%4$s]},"timeouts":\
      {"timeout":[{"type":"LIFETIME","expiryTime":"UNLIMITED","remainingTimeInSeconds":-1}]}}""";
  private static final String REQUEST =
      """
      {"priority":1,"allocationRequestId":0,"resourceName":"%s","capability":%s,"numContainers":%d,\
      "relaxLocality":true,"nodeLabelExpression":"","executionTypeRequest":\
      {"executionType":"GUARANTEED","enforceExecutionType":false}}""";
  private static final String USAGE =
      """
      {"partitionName":"%1$s","used":%2$s,"reserved":%3$s,"pending":%4$s,"amUsed":%3$s,\
      "amLimit":%3$s,"userAmLimit":%3$s}""";
  private static final String QUEUE =
      """
      {"queueName":"q%1$d","capacities":{"queueCapacitiesByPartition":[{"partitionName":"",\
      "effectiveMinResource":%2$s,"effectiveMaxResource":%2$s}]}}""";
  private static final String CONTAINER =
      """
      {"allocatedMB":4096,"allocatedVCores":1,"assignedNodeId":"worker%d:45454",\
      "containerState":"RUNNING","startedTime":1767607001000}""";

  private LargeCluster() {}

  /** Each file is named as the last segment of its path. */
  static void write(Path folder, int nodes, int askingForMore) throws IOException {
    Files.writeString(
        folder.resolve("info"), "{\"clusterInfo\":{\"state\":\"STARTED\",\"haState\":\"ACTIVE\"}}");
    Files.writeString(
        folder.resolve("scheduler"),
        """
        {"scheduler":{"schedulerInfo":{"type":"capacityScheduler","queueName":"root",\
        "queues":{"queue":[%s]}}}}"""
            .formatted(joined(QUEUES, queue -> QUEUE.formatted(queue, cores(800)))));
    Files.writeString(
        folder.resolve("containers"),
        "{\"container\":[%s]}".formatted(joined(10, CONTAINER::formatted)));
    // Wrong, so that an audit has a difference to confirm with further polls.
    Files.writeString(folder.resolve("metrics"), "{\"clusterMetrics\":{\"appsRunning\":0}}");
    String used = cores(10);
    String free = cores(6);
    String total = cores(16);
    list(
        folder,
        "node",
        nodes,
        node -> NODE.formatted(node, node % 10 == 0 ? "\"spot\"" : "", used, free, total));
    list(
        folder,
        "app",
        nodes * APPLICATIONS / NODES,
        app -> application(app, app < askingForMore ? 6 : 5));
  }

  private static String application(int number, int wanted) {
    String requests =
        joined(3, row -> REQUEST.formatted(row == 0 ? "*" : "place" + row, cores(1), wanted));
    String usages =
        number < SPANNING
            ? USAGE.formatted("", cores(9), cores(0), cores(wanted))
                + ","
                + USAGE.formatted("spot", cores(1), cores(0), cores(0))
            : USAGE.formatted("", cores(10), cores(0), cores(wanted));
    return APPLICATION.formatted(number, number % QUEUES, requests, usages);
  }

  /** So many cores, each with 4096 MB. */
  private static String cores(long count) {
    String one =
        """
        {"maximumAllocation":9223372036854775807,"minimumAllocation":0,"name":"%s",\
        "resourceType":"COUNTABLE","units":"%s","value":%d}""";
    return """
    {"memory":%d,"vCores":%d,"resourceInformations":{"resourceInformation":[%s,%s,%s]}}"""
        .formatted(
            count * 4096,
            count,
            one.formatted("memory-mb", "Mi", count * 4096),
            one.formatted("vcores", "", count),
            one.formatted("yarn.io/gpu", "", 0));
  }

  private static String joined(int count, IntFunction<String> entry) {
    return IntStream.range(0, count).mapToObj(entry).collect(Collectors.joining(","));
  }

  private static void list(Path folder, String noun, int count, IntFunction<String> entry)
      throws IOException {
    try (Writer json = Files.newBufferedWriter(folder.resolve(noun + "s"))) {
      json.write("{\"%1$ss\":{\"%1$s\":[".formatted(noun));
      for (int number = 0; number < count; number++) {
        json.write((number == 0 ? "" : ",") + entry.apply(number));
      }
      json.write("]}}");
    }
  }
}
