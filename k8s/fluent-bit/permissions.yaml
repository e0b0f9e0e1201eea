apiVersion: v1
kind: ServiceAccount
metadata:
  name: fluent-bit
---
# Errors name a peer by its pod's address, which only the API can match to the pod.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: culprit-fluent-bit
rules:
  - {apiGroups: [""], resources: [pods], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: culprit-fluent-bit
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: culprit-fluent-bit}
subjects:
  - {kind: ServiceAccount, name: fluent-bit, namespace: culprit-logs}
