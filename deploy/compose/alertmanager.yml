# Alerts show in Alertmanager's own page. To be told of them, give the receiver an integration.
route:
  receiver: on-call
  group_by: ["..."]

receivers:
  - name: on-call
