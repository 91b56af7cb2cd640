package io.queuetally.app.deployment;

import static io.queuetally.schemas.KafkaCalls.await;

import io.queuetally.app.kafka.Connection;
import io.queuetally.app.kafka.Failure;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** The instances that run an epoch. */
public record Instances(Admin admin, Connection connection, String applicationId) {
  /** A member with this process's own fixed name is a predecessor that was killed. */
  public boolean areRunning() {
    String own = connection.settings().get("group.instance.id");
    try {
      return await(admin.describeConsumerGroups(List.of(applicationId)).all()).values().stream()
          .flatMap(group -> group.members().stream())
          .anyMatch(
              member ->
                  own == null
                      || !member
                          .groupInstanceId()
                          .orElse("")
                          .matches(Pattern.quote(own) + "-\\d+"));
    } catch (GroupIdNotFoundException e) {
      return false;
    }
  }

  /** Fails if any runs. Aborts what killed ones left open, which would hold up every read. */
  void ensureStopped() {
    if (areRunning()) {
      throw Failure.failed(
          "the pipeline is running; stop every instance first (one that was killed counts as running for 15 seconds)");
    }
    List<String> open =
        await(
                admin
                    .listTransactions(
                        new ListTransactionsOptions()
                            .filterStates(List.of(TransactionState.ONGOING)))
                    .all())
            .stream()
            .map(TransactionListing::transactionalId)
            .filter(id -> id.matches(Pattern.quote(applicationId) + "-\\p{XDigit}{8}-.*"))
            .toList();
    if (!open.isEmpty()) {
      await(admin.fenceProducers(open).all());
    }
  }
}
