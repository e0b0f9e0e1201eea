# Apart from culprit's, since whoever can start a pod here can read every node's logs.
apiVersion: v1
kind: Namespace
metadata:
  name: culprit-logs
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
