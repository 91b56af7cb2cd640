-- The tables name only the fields that are used, so that Avro skips the rest. They are bounded,
-- so that the job commits as soon as it has read everything instead of at its next checkpoint.
CREATE TABLE events (
  cluster STRING,
  arrival AS PROCTIME()
) WITH (
  'connector' = 'kafka',
  'properties.bootstrap.servers' = '${bootstrap.servers}',
  'properties.isolation.level' = 'read_committed',
  'properties.max.poll.records' = '5000',
  'properties.receive.buffer.bytes' = '-1',
  'scan.startup.mode' = 'earliest-offset',
  'scan.bounded.mode' = 'latest-offset',
  'format' = 'avro-confluent',
  'avro-confluent.url' = '${schema.registry.url}'
);

CREATE TABLE ads (
  slot ROW<name STRING, state STRING, arch STRING, opSys STRING, removed BOOLEAN>
) WITH ('topic' = 'queuetally.ads') LIKE events;

CREATE TABLE allocations (
  application ROW<id STRING, queue STRING, state STRING>,
  ask ROW<application STRING, id STRING, location STRING, `partition` STRING,
          containers BIGINT, size MAP<STRING, BIGINT>>,
  allocation ROW<application STRING, id STRING, `partition` STRING, state STRING,
                 containers BIGINT, resources MAP<STRING, BIGINT>>
) WITH ('topic' = 'queuetally.allocations') LIKE events;

CREATE TABLE figures (
  cluster STRING NOT NULL
) WITH (
  'connector' = 'upsert-kafka',
  'properties.bootstrap.servers' = '${bootstrap.servers}',
  'properties.compression.type' = 'lz4',
  'properties.linger.ms' = '100',
  'properties.batch.size' = '131072',
  'properties.transaction.timeout.ms' = '900000',
  'sink.delivery-guarantee' = 'exactly-once',
  'key.format' = 'csv',
  'key.csv.disable-quote-character' = 'true',
  'value.format' = 'csv',
  'value.fields-include' = 'EXCEPT_KEY'
);

CREATE TABLE slot_counts (
  arch STRING, op_sys STRING, state STRING,
  slots BIGINT,
  PRIMARY KEY (cluster, arch, op_sys, state) NOT ENFORCED
) WITH ('topic' = 'peer.slots', 'sink.transactional-id-prefix' = 'slots') LIKE figures;

CREATE TABLE queue_usage (
  queue STRING, part STRING,
  pending BIGINT, pending_cpu BIGINT, pending_memory BIGINT, pending_gpu BIGINT,
  allocated BIGINT, allocated_cpu BIGINT, allocated_memory BIGINT, allocated_gpu BIGINT,
  PRIMARY KEY (cluster, queue, part) NOT ENFORCED
) WITH ('topic' = 'peer.queues', 'sink.transactional-id-prefix' = 'queues') LIKE figures;

-- The newest ad of each slot. One that changes nothing goes no further.
CREATE VIEW slots AS
SELECT * FROM (
  SELECT cluster, slot.arch AS arch, slot.opSys AS op_sys, slot.state AS state,
    slot.removed AS removed,
    ROW_NUMBER() OVER (PARTITION BY cluster, slot.name ORDER BY arrival DESC) AS age
  FROM ads WHERE slot IS NOT NULL
) WHERE age = 1;

CREATE VIEW applications AS
SELECT * FROM (
  SELECT cluster, id, queue, unfinished,
    ROW_NUMBER() OVER (PARTITION BY cluster, id ORDER BY arrival DESC) AS age
  FROM (
    SELECT cluster, arrival, application.id AS id, application.queue AS queue,
      application.state NOT IN ('COMPLETED', 'FAILED', 'KILLED', 'REMOVED') AS unfinished
    FROM allocations WHERE application IS NOT NULL
  )
) WHERE age = 1;

-- Asks and allocations in one shape.
CREATE VIEW holding_events AS
SELECT cluster, arrival, ask IS NOT NULL AS is_ask,
  COALESCE(ask.application, allocation.application) AS app,
  COALESCE(ask.id, allocation.id) AS id,
  COALESCE(ask.`partition`, allocation.`partition`) AS part,
  COALESCE(ask.containers, allocation.containers) AS containers,
  COALESCE(ask.containers * ask.size['cpu'], allocation.resources['cpu'], 0) AS cpu,
  COALESCE(ask.containers * ask.size['memory'], allocation.resources['memory'], 0) AS memory,
  COALESCE(ask.containers * ask.size['gpu'], allocation.resources['gpu'], 0) AS gpu,
  COALESCE(ask.containers > 0, allocation.state = 'ALLOCATED') AS counts
FROM allocations WHERE ask.location = '*' OR allocation IS NOT NULL;

CREATE VIEW holdings AS
SELECT * FROM (
  SELECT cluster, is_ask, app, part, containers, cpu, memory, gpu, counts,
    ROW_NUMBER() OVER (PARTITION BY cluster, app, is_ask, id ORDER BY arrival DESC) AS age
  FROM holding_events
) WHERE age = 1;

-- Summed before the join, so that the join holds a row for each application and not each container.
CREATE VIEW application_usage AS
SELECT cluster, app, part,
  SUM(IF(is_ask, containers, 0)) AS pending,
  SUM(IF(is_ask, cpu, 0)) AS pending_cpu,
  SUM(IF(is_ask, memory, 0)) AS pending_memory,
  SUM(IF(is_ask, gpu, 0)) AS pending_gpu,
  SUM(IF(is_ask, 0, containers)) AS allocated,
  SUM(IF(is_ask, 0, cpu)) AS allocated_cpu,
  SUM(IF(is_ask, 0, memory)) AS allocated_memory,
  SUM(IF(is_ask, 0, gpu)) AS allocated_gpu
FROM holdings WHERE counts
GROUP BY cluster, app, part;

INSERT INTO slot_counts
SELECT cluster, arch, op_sys, state, COUNT(*)
FROM slots WHERE NOT removed
GROUP BY cluster, arch, op_sys, state;

INSERT INTO queue_usage
SELECT a.cluster, a.queue, u.part,
  SUM(pending), SUM(pending_cpu), SUM(pending_memory), SUM(pending_gpu),
  SUM(allocated), SUM(allocated_cpu), SUM(allocated_memory), SUM(allocated_gpu)
FROM application_usage u JOIN applications a ON u.cluster = a.cluster AND u.app = a.id
WHERE a.unfinished
GROUP BY a.cluster, a.queue, u.part;
