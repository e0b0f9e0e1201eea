apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: fluent-bit
  labels: {app.kubernetes.io/name: fluent-bit}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: fluent-bit}
  updateStrategy:
    rollingUpdate: {maxUnavailable: 10%}
  template:
    metadata:
      labels: {app.kubernetes.io/name: fluent-bit}
    spec:
      serviceAccountName: fluent-bit
      enableServiceLinks: false
      # GPU nodes and sick nodes are tainted, and their logs matter most.
      tolerations:
        - operator: Exists
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        # The group root may read pods' logs, and adm the journal.
        supplementalGroups: [0, 4]
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: fluent-bit
          image: fluent/fluent-bit:4.2.8
          args: [--config, /etc/fluent-bit/fluent-bit.yaml]
          env:
            - name: NODE_NAME
              valueFrom:
                fieldRef: {fieldPath: spec.nodeName}
          ports:
            - {name: http, containerPort: 2020}
          livenessProbe:
            httpGet: {path: /, port: http}
            timeoutSeconds: 5
          resources:
            requests: {cpu: 50m, memory: 64Mi}
            limits: {cpu: 500m, memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: settings, mountPath: /etc/fluent-bit, readOnly: true}
            - {name: output, mountPath: /etc/fluent-bit-output, readOnly: true}
            - {name: logs, mountPath: /var/log, readOnly: true}
            - {name: offsets, mountPath: /var/lib/fluent-bit}
      volumes:
        - name: settings
          configMap: {name: fluent-bit}
        - name: output
          configMap: {name: fluent-bit-output}
        - name: logs
          persistentVolumeClaim: {claimName: node-logs, readOnly: true}
        - name: offsets
          emptyDir: {sizeLimit: 64Mi}
