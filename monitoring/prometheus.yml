# A Prometheus on the same machine as Queuetally: prometheus --config.file=monitoring/prometheus.yml
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: queuetally
    # Keeps Queuetally's own cluster label if the target is given one too.
    honor_labels: true
    static_configs:
      - targets: ["127.0.0.1:8470"]
