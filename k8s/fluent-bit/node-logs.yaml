# The restricted level forbids a pod to name a host's folder. An administrator can still grant one as a volume,
# which spares the namespace the privileged level. Each pod sees its own node's /var/log.
apiVersion: v1
kind: PersistentVolume
metadata:
  name: culprit-node-logs
spec:
  hostPath: {path: /var/log, type: Directory}
  accessModes: [ReadOnlyMany]
  capacity: {storage: 1Gi}
  storageClassName: ""
  # Never Recycle or Delete: these are the node's logs.
  persistentVolumeReclaimPolicy: Retain
  claimRef: {namespace: culprit-logs, name: node-logs}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: node-logs
spec:
  volumeName: culprit-node-logs
  accessModes: [ReadOnlyMany]
  storageClassName: ""
  resources:
    requests: {storage: 1Gi}
