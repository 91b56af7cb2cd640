<?xml version="1.0"?>
<allocations>
  <defaultQueueSchedulingPolicy>drf</defaultQueueSchedulingPolicy>
  <queue name="root">
    <aclAdministerApps> </aclAdministerApps>
    <queue name="serial"><maxRunningApps>1</maxRunningApps></queue>
    <queue name="prod">
      <queue name="etl"/>
      <queue name="ml"><minResources>4096 mb,2 vcores</minResources></queue>
    </queue>
  </queue>
</allocations>
