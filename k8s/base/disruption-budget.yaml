apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: culprit
spec:
  maxUnavailable: 1
  # While Kafka is away no replica is ready, and that must not hold up the drain of a node.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: culprit}
