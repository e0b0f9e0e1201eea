apiVersion: v1
kind: Service
metadata:
  name: culprit
  labels: {app.kubernetes.io/name: culprit}
spec:
  selector: {app.kubernetes.io/name: culprit}
  ports:
    - {name: http, port: 8080, targetPort: http}
