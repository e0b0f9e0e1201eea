# Lets culprit cordon nodes. It only says what it would do until you set CULPRIT_DRAIN_MODE to "on".
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [permissions.yaml]
patches:
  - path: statefulset.yaml
