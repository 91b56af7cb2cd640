<?xml version="1.0"?>
<!-- What every run shares. YarnRig adds the addresses, and a test its own settings. -->
<configuration>
  <property><name>yarn.resourcemanager.bind-host</name><value>127.0.0.1</value></property>
  <property><name>yarn.resourcemanager.hostname</name><value>localhost</value></property>
  <property><name>yarn.acl.enable</name><value>true</value></property>
  <property><name>yarn.node-labels.enabled</name><value>true</value></property>
  <property><name>yarn.scheduler.include-port-in-node-name</name><value>true</value></property>
  <property><name>yarn.scheduler.maximum-allocation-mb</name><value>32768</value></property>
  <property><name>yarn.scheduler.maximum-allocation-vcores</name><value>16</value></property>
  <property><name>yarn.resourcemanager.placement-constraints.handler</name><value>scheduler</value></property>
  <property><name>yarn.resourcemanager.ha.automatic-failover.enabled</name><value>false</value></property>
  <property><name>yarn.scheduler.fair.update-interval-ms</name><value>50</value></property>
  <property><name>yarn.resourcemanager.client.thread-count</name><value>2</value></property>
  <property><name>yarn.resourcemanager.scheduler.client.thread-count</name><value>2</value></property>
  <property><name>yarn.resourcemanager.resource-tracker.client.thread-count</name><value>2</value></property>
</configuration>
