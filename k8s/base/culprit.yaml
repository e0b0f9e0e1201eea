# docs/settings.md lists every setting. Each key of the Secret "culprit" is a file in /etc/culprit/secrets.
cluster: default
bootstrap-servers: kafka.kafka:9092
standby-replicas: 1
# Static members keep their number of threads, whatever node they land on.
threads: 2

http-host: 0.0.0.0
http-token-file: /etc/culprit/secrets/http-token
# http-url: https://culprit.example.org

kafka:
  # A pod that is back within this time keeps its work. One that is not loses it to the standby.
  session.timeout.ms: 45000

# notify:
#   alertmanager:
#     url: [http://alertmanager-main-0.alertmanager-operated.monitoring:9093]
#   pagerduty:
#     routing-key-file: /etc/culprit/secrets/pagerduty-routing-key
