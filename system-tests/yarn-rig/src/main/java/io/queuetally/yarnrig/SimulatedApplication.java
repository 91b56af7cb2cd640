package io.queuetally.yarnrig;

import java.security.PrivilegedExceptionAction;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateRequest;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.protocolrecords.FinishApplicationMasterRequest;
import org.apache.hadoop.yarn.api.protocolrecords.GetNewApplicationRequest;
import org.apache.hadoop.yarn.api.protocolrecords.KillApplicationRequest;
import org.apache.hadoop.yarn.api.protocolrecords.MoveApplicationAcrossQueuesRequest;
import org.apache.hadoop.yarn.api.protocolrecords.RegisterApplicationMasterRequest;
import org.apache.hadoop.yarn.api.protocolrecords.SubmitApplicationRequest;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.ContainerUpdateType;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.UpdateContainerRequest;
import org.apache.hadoop.yarn.security.AMRMTokenIdentifier;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerAppReport;

/** A client and its application master, which call the ResourceManager's services in-process. */
final class SimulatedApplication {
  private final ResourceManager manager;
  private final UserGroupInformation user;
  private final ApplicationId id;
  private int responseId;

  /** Submits it, with a master of 1024 MB and one core. */
  SimulatedApplication(ResourceManager manager, String userName, String queue) throws Exception {
    this.manager = manager;
    this.user = UserGroupInformation.createRemoteUser(userName);
    this.id =
        manager
            .getClientRMService()
            .getNewApplication(GetNewApplicationRequest.newInstance())
            .getApplicationId();
    ApplicationSubmissionContext submission =
        ApplicationSubmissionContext.newInstance(
            id,
            "simulated",
            queue,
            Priority.newInstance(0),
            ContainerLaunchContext.newInstance(Map.of(), Map.of(), List.of(), null, null, Map.of()),
            false,
            true,
            2,
            Resource.newInstance(1024, 1));
    as(
        user,
        () ->
            manager
                .getClientRMService()
                .submitApplication(SubmitApplicationRequest.newInstance(submission)));
  }

  RMApp known() {
    return Objects.requireNonNull(manager.getRMContext().getRMApps().get(id));
  }

  SchedulerAppReport scheduled() {
    return manager
        .getResourceScheduler()
        .getSchedulerAppInfo(known().getCurrentAppAttempt().getAppAttemptId());
  }

  void register() throws Exception {
    responseId = 0;
    asMaster(
        () ->
            manager
                .getApplicationMasterService()
                .registerApplicationMaster(
                    RegisterApplicationMasterRequest.newInstance("localhost", 0, "")));
  }

  void allocate(AllocateRequest.AllocateRequestBuilder request) throws Exception {
    AllocateResponse response =
        asMaster(
            () ->
                manager
                    .getApplicationMasterService()
                    .allocate(request.responseId(responseId).build()));
    responseId = response.getResponseId();
    if (!response.getUpdateErrors().isEmpty()) {
      throw new IllegalStateException(response.getUpdateErrors().toString());
    }
  }

  RMContainer newestContainer() {
    return scheduled().getLiveContainers().stream()
        .max(Comparator.comparing(RMContainer::getContainerId))
        .orElseThrow();
  }

  void resizeNewest(ContainerUpdateType change, Resource size) throws Exception {
    Container container = newestContainer().getContainer();
    allocate(
        AllocateRequest.newBuilder()
            .updateRequests(
                List.of(
                    UpdateContainerRequest.newInstance(
                        container.getVersion(), container.getId(), change, size, null))));
  }

  void move(String queue) throws Exception {
    manager
        .getClientRMService()
        .moveApplicationAcrossQueues(MoveApplicationAcrossQueuesRequest.newInstance(id, queue));
  }

  void unregister(FinalApplicationStatus status) throws Exception {
    asMaster(
        () ->
            manager
                .getApplicationMasterService()
                .finishApplicationMaster(
                    FinishApplicationMasterRequest.newInstance(status, "", "")));
  }

  void kill() throws Exception {
    as(
        user,
        () ->
            manager
                .getClientRMService()
                .forceKillApplication(KillApplicationRequest.newInstance(id)));
  }

  private <T> T asMaster(PrivilegedExceptionAction<T> call) throws Exception {
    var attempt = known().getCurrentAppAttempt().getAppAttemptId();
    UserGroupInformation master = UserGroupInformation.createRemoteUser(attempt.toString());
    master.addTokenIdentifier(new AMRMTokenIdentifier(attempt, 0));
    return as(master, call);
  }

  private static <T> T as(UserGroupInformation caller, PrivilegedExceptionAction<T> call)
      throws Exception {
    return caller.doAs(call);
  }
}
