# TLS and SCRAM towards Kafka, whose topics an administrator makes.
# The Secret "culprit" gains kafka-ca.pem and kafka-jaas.conf. The Secret "fluent-bit" has kafka-ca.pem and output.yaml.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - path: statefulset.yaml
  - path: daemonset.yaml
