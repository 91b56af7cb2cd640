package io.queuetally.yarnrig;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerState;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceUtilization;
import org.apache.hadoop.yarn.server.api.protocolrecords.NodeHeartbeatRequest;
import org.apache.hadoop.yarn.server.api.protocolrecords.NodeHeartbeatResponse;
import org.apache.hadoop.yarn.server.api.protocolrecords.RegisterNodeManagerRequest;
import org.apache.hadoop.yarn.server.api.protocolrecords.RegisterNodeManagerResponse;
import org.apache.hadoop.yarn.server.api.records.NodeHealthStatus;
import org.apache.hadoop.yarn.server.api.records.NodeStatus;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainerState;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerNode;
import org.apache.hadoop.yarn.util.YarnVersionInfo;

/** A node manager that runs nothing. The scheduler places containers only when it heartbeats. */
final class SimulatedNode {
  private static final Set<RMContainerState> STARTED =
      Set.of(RMContainerState.ACQUIRED, RMContainerState.RUNNING);

  final NodeId id;
  private final ResourceManager manager;
  private final RegisterNodeManagerResponse keys;
  private final Set<ContainerId> exited = new HashSet<>();
  private int responseId;

  SimulatedNode(ResourceManager manager, NodeId id, Resource size) throws Exception {
    this.manager = manager;
    this.id = id;
    RegisterNodeManagerRequest request =
        RegisterNodeManagerRequest.newInstance(
            id, id.getPort(), size, YarnVersionInfo.getVersion(), List.of(), List.of());
    request.setNodeStatus(status(id, 0, List.of()));
    this.keys = manager.getResourceTrackerService().registerNodeManager(request);
  }

  /** Its next heartbeat tells that this container's process has ended. */
  void exit(ContainerId container) {
    exited.add(container);
  }

  void heartbeat() throws Exception {
    List<ContainerStatus> containers = new ArrayList<>();
    SchedulerNode node = manager.getResourceScheduler().getSchedulerNode(id);
    for (RMContainer container : node.getCopiedListOfRunningContainers()) {
      if (STARTED.contains(container.getState()) && !exited.contains(container.getContainerId())) {
        containers.add(
            ContainerStatus.newInstance(container.getContainerId(), ContainerState.RUNNING, "", 0));
      }
    }
    exited.forEach(
        ended ->
            containers.add(ContainerStatus.newInstance(ended, ContainerState.COMPLETE, "", 0)));
    exited.clear();
    NodeHeartbeatResponse response =
        manager
            .getResourceTrackerService()
            .nodeHeartbeat(
                NodeHeartbeatRequest.newInstance(
                    status(id, responseId, containers),
                    keys.getContainerTokenMasterKey(),
                    keys.getNMTokenMasterKey(),
                    null));
    responseId = response.getResponseId();
    exited.addAll(response.getContainersToCleanup());
  }

  private static NodeStatus status(NodeId id, int responseId, List<ContainerStatus> containers) {
    NodeHealthStatus health = NodeHealthStatus.newInstance(true, "", System.currentTimeMillis());
    ResourceUtilization idle = ResourceUtilization.newInstance(0, 0, 0);
    return NodeStatus.newInstance(
        id, responseId, containers, List.of(), health, idle, idle, List.of());
  }
}
