<?xml version="1.0"?>
<!-- GPUs as a countable resource. -->
<configuration>
  <property><name>yarn.resource-types</name><value>yarn.io/gpu</value></property>
</configuration>
