# The job takes the Service's name, culprit, which the rules in deploy/monitoring expect.
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: culprit
  namespace: culprit
  labels: {app.kubernetes.io/name: culprit}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: culprit}
  endpoints:
    - {port: http, path: /metrics, interval: 30s}
