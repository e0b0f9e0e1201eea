# culprit, and a shipper on every node.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../base, ../../fluent-bit]
