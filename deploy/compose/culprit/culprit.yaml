# The settings of the Compose service. This folder is its /etc/culprit, so put fabric maps and secrets beside this file.
cluster: default
# fabric: [/etc/culprit/topology.conf]
bootstrap-servers: kafka:19092

# Only the other containers, and the published port on loopback, reach it. Before you publish it further,
# replace http-no-auth with http-token-file.
http-host: 0.0.0.0
http-no-auth: true

notify:
  alertmanager:
    url: [http://alertmanager:9093]
