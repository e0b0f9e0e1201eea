# filebeat -c filebeat.yml, on every node. Set the broker below.
filebeat.inputs:
  - type: journald
    id: culprit-journal
    seek: tail
    processors:
      # _TRANSPORT tells the kernel's lines from a user's, and Filebeat has renamed it.
      - rename:
          fields: [{from: systemd.transport, to: _TRANSPORT}]
          ignore_missing: true
      - drop_event:
          when:
            or: # mail, auth, cron and authpriv
              - equals: {log.syslog.facility.code: 2}
              - equals: {log.syslog.facility.code: 4}
              - equals: {log.syslog.facility.code: 9}
              - equals: {log.syslog.facility.code: 10}
  - type: filestream
    id: culprit-files
    paths: ["/var/log/opensm*.log", "/var/log/slurm*/slurmctld.log", "/var/log/slurm*/slurmd.log"]
    # A fingerprint would wait until the file holds 1,024 bytes.
    file_identity.native: ~
    prospector.scanner.fingerprint.enabled: false

processors:
  - include_fields:
      fields: [message, host.name, log.file.path, _TRANSPORT]

output.kafka:
  hosts: ["kafka:9092"]
  topic: culprit.lines
  key: "%{[host.name]}"
  # The oldest protocol that Kafka 4 speaks.
  version: 2.1.0
  compression: lz4
  required_acks: -1
