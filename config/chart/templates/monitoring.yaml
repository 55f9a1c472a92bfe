{{- if .Values.monitoring.enabled }}
{{- include "paneward.shared" (list . "files/monitoring/{podmonitor,rules}.yaml" (dict "labels" .Values.monitoring.labels)) }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: paneward-dashboard
  namespace: {{ .Release.Namespace }}
  labels:
    app.kubernetes.io/name: paneward
    grafana_dashboard: "1"
data:
  paneward.json: {{ .Files.Get "files/monitoring/dashboard.json" | toJson }}
{{- end }}
