apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: culprit
  namespace: culprit
spec:
  template:
    spec:
      containers:
        - name: culprit
          env:
            - {name: CULPRIT_TOPICS_CREATE, value: "false"}
            - {name: CULPRIT_KAFKA_SECURITY_PROTOCOL, value: SASL_SSL}
            - {name: CULPRIT_KAFKA_SSL_TRUSTSTORE_TYPE, value: PEM}
            - {name: CULPRIT_KAFKA_SSL_TRUSTSTORE_LOCATION, value: /etc/culprit/secrets/kafka-ca.pem}
            - {name: CULPRIT_KAFKA_SASL_MECHANISM, value: SCRAM-SHA-512}
            - {name: CULPRIT_KAFKA_SASL_JAAS_CONFIG_FILE, value: /etc/culprit/secrets/kafka-jaas.conf}
