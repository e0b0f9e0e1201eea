apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: culprit
  namespace: culprit
spec:
  template:
    spec:
      automountServiceAccountToken: true
      containers:
        - name: culprit
          env:
            - {name: CULPRIT_DRAIN_SCHEDULER, value: kubernetes}
            - {name: CULPRIT_DRAIN_MODE, value: dry-run}
