# Needs the Prometheus Operator. Grafana's sidecar finds the dashboard by its label.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: paneward-system
labels:
  - pairs:
      app.kubernetes.io/name: paneward
resources:
  - podmonitor.yaml
  - rules.yaml
configMapGenerator:
  - name: paneward-dashboard
    files: [paneward.json=dashboard.json]
    options:
      disableNameSuffixHash: true
      labels: {grafana_dashboard: "1"}
