apiVersion: apps/v1
kind: Deployment
metadata:
  name: paneward-manager
  namespace: paneward-system
  labels:
    app.kubernetes.io/name: paneward
    app.kubernetes.io/component: manager
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: paneward
      app.kubernetes.io/component: manager
  template:
    metadata:
      labels:
        app.kubernetes.io/name: paneward
        app.kubernetes.io/component: manager
    spec:
      serviceAccountName: paneward-manager
      nodeSelector:
        kubernetes.io/os: linux
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: manager
          image: paneward
          imagePullPolicy: IfNotPresent
          args:
            - manager
            - --leader-elect
            - --shim-image=$(SHIM_IMAGE)
            - --shim-image-pull-policy=IfNotPresent
            - --system-namespace=$(POD_NAMESPACE)
            - --metrics-bind-address=:8080
            - --health-probe-bind-address=:8081
          env:
            - name: SHIM_IMAGE
              value: paneward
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
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
