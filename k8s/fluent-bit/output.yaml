pipeline:
  outputs:
    - name: kafka
      match: '*'
      brokers: kafka.kafka:9092
      topics: culprit.lines
      message_key_field: host
      retry_limit: no_limits
      rdkafka.compression.codec: lz4
      rdkafka.message.timeout.ms: 0
      rdkafka.queue.buffering.max.kbytes: 65536
      # With components/secured-kafka, put a copy of this file with these lines into the Secret "fluent-bit".
      # rdkafka.security.protocol: SASL_SSL
      # rdkafka.ssl.ca.location: /etc/fluent-bit-output/kafka-ca.pem
      # rdkafka.sasl.mechanism: SCRAM-SHA-512
      # rdkafka.sasl.username: culprit-shipper
      # rdkafka.sasl.password: ...
