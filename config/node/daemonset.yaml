apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: paneward-node
  namespace: paneward-system
  labels:
    app.kubernetes.io/name: paneward
    app.kubernetes.io/component: node
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: paneward
      app.kubernetes.io/component: node
  updateStrategy:
    type: RollingUpdate
    # One daemon a node at a time. Agents go on while it is away.
    rollingUpdate: {maxSurge: 0, maxUnavailable: 25%}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: paneward
        app.kubernetes.io/component: node
    spec:
      serviceAccountName: paneward-node
      # Without it, a full node could refuse the daemon that its agents need.
      priorityClassName: system-node-critical
      nodeSelector:
        kubernetes.io/os: linux
      # It has to be wherever an agent can be, also during a drain.
      tolerations:
        - operator: Exists
      securityContext:
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: node
          image: paneward
          imagePullPolicy: IfNotPresent
          args:
            - node
            - --runtime=Pod
            - --name=$(NODE_NAME)
            - --system-namespace=$(POD_NAMESPACE)
            - --metrics-bind-address=:8080
            - --health-probe-bind-address=:8081
          env:
            - name: NODE_NAME
              valueFrom: {fieldRef: {fieldPath: spec.nodeName}}
            - name: POD_NAMESPACE
              valueFrom: {fieldRef: {fieldPath: metadata.namespace}}
          ports:
            - {name: metrics, containerPort: 8080}
            - {name: health, containerPort: 8081}
          livenessProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 20
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: health}
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: {cpu: 20m, memory: 64Mi}
            limits: {memory: 512Mi}
          # Each shim's socket belongs to its agent's user, in a folder that is closed to others.
          securityContext:
            runAsUser: 0
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL], add: [DAC_OVERRIDE]}
          volumeMounts:
            - {name: pods, mountPath: /var/lib/kubelet/pods, readOnly: true, recursiveReadOnly: IfPossible}
      volumes:
        - name: pods
          hostPath: {path: /var/lib/kubelet/pods, type: Directory}
