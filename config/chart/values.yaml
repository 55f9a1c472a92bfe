# Paneward's own image, with its tag or digest. Required. Agent Pods pull it too, for the shim.
image: ""
imagePullPolicy: IfNotPresent
# For the manager and the node daemon. An agent's are in its spec.pod.
imagePullSecrets: []

crds:
  # The CRDs are upgraded with the chart. Turn this off if something else manages them.
  install: true
  # Leave them at uninstall, since deleting a CRD deletes all its objects.
  keep: true

manager:
  # One leads and the others stand by.
  replicas: 1
  extraArgs: []
  resources:
    requests: {cpu: 20m, memory: 64Mi}
    limits: {memory: 512Mi}
  nodeSelector:
    kubernetes.io/os: linux
  tolerations: []
  affinity: {}
  priorityClassName: ""
  podAnnotations: {}

node:
  # The kubelet's --root-dir.
  kubeletDir: /var/lib/kubelet
  # How many agents each node runs at once. 0 is no limit.
  maxTerminals: 0
  extraArgs: []
  resources:
    requests: {cpu: 20m, memory: 64Mi}
    limits: {memory: 512Mi}
  # An agent Pod on a node without the daemon gets no work.
  nodeSelector:
    kubernetes.io/os: linux
  tolerations:
    - operator: Exists
  affinity: {}
  priorityClassName: system-node-critical
  podAnnotations: {}

monitoring:
  # A PodMonitor and a PrometheusRule, for the Prometheus Operator, and the dashboard in a ConfigMap.
  enabled: false
  # Labels by which your Prometheus selects them.
  labels: {}
