<?xml version="1.0"?>
<!-- For yarn.http.policy=HTTPS_ONLY. The values come from system properties. -->
<configuration>
  <property><name>ssl.server.keystore.location</name><value>${rig.key-store}</value></property>
  <property><name>ssl.server.keystore.type</name><value>pkcs12</value></property>
  <property><name>ssl.server.keystore.password</name><value>${rig.key-store-password}</value></property>
  <property><name>ssl.server.keystore.keypassword</name><value>${rig.key-store-password}</value></property>
</configuration>
