apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: culprit-cordon
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: culprit-cordon
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: culprit-cordon}
subjects:
  - {kind: ServiceAccount, name: culprit, namespace: culprit}
