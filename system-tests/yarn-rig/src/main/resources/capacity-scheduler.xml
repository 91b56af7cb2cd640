<?xml version="1.0"?>
<!-- root.dev has a low limit on masters, and root.serial runs one application at a time. -->
<configuration>
  <property><name>yarn.scheduler.capacity.resource-calculator</name><value>org.apache.hadoop.yarn.util.resource.DominantResourceCalculator</value></property>
  <property><name>yarn.scheduler.capacity.schedule-asynchronously.enable</name><value>false</value></property>
  <property><name>yarn.scheduler.capacity.maximum-am-resource-percent</name><value>1</value></property>
  <property><name>yarn.scheduler.capacity.node-locality-delay</name><value>-1</value></property>
  <property><name>yarn.scheduler.capacity.root.queues</name><value>dev,serial,prod</value></property>
  <property><name>yarn.scheduler.capacity.root.acl_administer_queue</name><value> </value></property>
  <property><name>yarn.scheduler.capacity.root.accessible-node-labels.gpu.capacity</name><value>100</value></property>
  <property><name>yarn.scheduler.capacity.root.accessible-node-labels.spot.capacity</name><value>100</value></property>
  <property><name>yarn.scheduler.capacity.root.dev.capacity</name><value>25</value></property>
  <property><name>yarn.scheduler.capacity.root.dev.maximum-am-resource-percent</name><value>0.05</value></property>
  <property><name>yarn.scheduler.capacity.root.dev.user-limit-factor</name><value>10</value></property>
  <property><name>yarn.scheduler.capacity.root.serial.capacity</name><value>25</value></property>
  <property><name>yarn.scheduler.capacity.root.serial.max-parallel-apps</name><value>1</value></property>
  <property><name>yarn.scheduler.capacity.root.prod.capacity</name><value>50</value></property>
  <property><name>yarn.scheduler.capacity.root.prod.queues</name><value>etl,ml</value></property>
  <property><name>yarn.scheduler.capacity.root.prod.accessible-node-labels.gpu.capacity</name><value>100</value></property>
  <property><name>yarn.scheduler.capacity.root.prod.accessible-node-labels.spot.capacity</name><value>100</value></property>
  <property><name>yarn.scheduler.capacity.root.prod.etl.capacity</name><value>50</value></property>
  <property><name>yarn.scheduler.capacity.root.prod.etl.user-limit-factor</name><value>10</value></property>
  <property><name>yarn.scheduler.capacity.root.prod.etl.accessible-node-labels.spot.capacity</name><value>100</value></property>
  <property><name>yarn.scheduler.capacity.root.prod.ml.capacity</name><value>50</value></property>
  <property><name>yarn.scheduler.capacity.root.prod.ml.user-limit-factor</name><value>10</value></property>
  <property><name>yarn.scheduler.capacity.root.prod.ml.accessible-node-labels.gpu.capacity</name><value>100</value></property>
</configuration>
