apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: culprit-logs
resources: [namespace.yaml, permissions.yaml, node-logs.yaml, daemonset.yaml]
configMapGenerator:
  - name: fluent-bit
    files: [fluent-bit.yaml]
  - name: fluent-bit-output
    files: [output.yaml]
