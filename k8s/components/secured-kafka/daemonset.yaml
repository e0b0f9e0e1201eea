apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: fluent-bit
  namespace: culprit-logs
spec:
  template:
    spec:
      volumes:
        - name: output
          configMap: null
          secret: {secretName: fluent-bit}
