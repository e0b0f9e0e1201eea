apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: culprit
resources: [namespace.yaml, statefulset.yaml, service.yaml, disruption-budget.yaml]
configMapGenerator:
  - name: culprit
    files: [culprit.yaml]
