apiVersion: v1
kind: ServiceAccount
metadata:
  name: culprit
---
# A StatefulSet only for its stable pod names. All state is in Kafka.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: culprit
  labels: {app.kubernetes.io/name: culprit}
spec:
  replicas: 2
  serviceName: culprit
  podManagementPolicy: Parallel
  minReadySeconds: 30
  selector:
    matchLabels: {app.kubernetes.io/name: culprit}
  template:
    metadata:
      labels: {app.kubernetes.io/name: culprit}
    spec:
      serviceAccountName: culprit
      automountServiceAccountToken: false
      # The Service would otherwise set CULPRIT_PORT and the like, and an unknown setting stops start-up.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels: {app.kubernetes.io/name: culprit}
      containers:
        - name: culprit
          image: culprit:0.1.0
          args: [serve]
          env:
            - name: CULPRIT_CONFIG
              value: /etc/culprit/settings/culprit.yaml
            - name: CULPRIT_KAFKA_GROUP_INSTANCE_ID
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          # Patient, because a rebalance makes every replica unready for a moment.
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: {cpu: 500m, memory: 4Gi}
            limits: {cpu: "2", memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: settings, mountPath: /etc/culprit/settings, readOnly: true}
            - {name: secrets, mountPath: /etc/culprit/secrets, readOnly: true}
            - {name: data, mountPath: /var/lib/culprit}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: settings
          configMap: {name: culprit}
        - name: secrets
          secret: {secretName: culprit, defaultMode: 0440}
        - name: data
          emptyDir: {sizeLimit: 256Mi}
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
