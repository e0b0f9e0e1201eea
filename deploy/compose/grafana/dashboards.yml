apiVersion: 1
providers:
  - name: culprit
    type: file
    options:
      path: /etc/grafana/dashboards
