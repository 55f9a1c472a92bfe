apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: paneward
  namespace: paneward-system
spec:
  groups:
    - name: paneward
      rules:
        - alert: PanewardManagerAbsent
          expr: absent(paneward_assignments)
          for: 10m
          labels: {severity: critical}
          annotations:
            summary: "No manager is leading, so new work is not placed."
        - alert: PanewardNodeUnreachable
          expr: max by (runtime) (paneward_nodes{state="unreachable"}) > 0
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: "{{ $value }} {{ $labels.runtime }} node daemons have stopped renewing their Lease."
        - alert: PanewardNeedsAttention
          expr: max by (kind) (paneward_needs_attention) > 0
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: "{{ $value }} objects of kind {{ $labels.kind }} wait for a person."
        - alert: PanewardAssignmentWaiting
          expr: max(paneward_oldest_pending_assignment_seconds) > 3600
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: "An Assignment has been pending for over an hour."
        - alert: PanewardDeliveriesFailing
          expr: sum by (outcome) (increase(paneward_deliveries_total{outcome!="delivered"}[30m])) > 0
          labels: {severity: warning}
          annotations:
            summary: "A delivery was {{ $labels.outcome }} in the last 30 minutes."
        - alert: PanewardProbesFailing
          expr: sum by (node) (rate(paneward_probe_failures_total[5m])) > 0
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: "The daemon on {{ $labels.node }} keeps failing to read a terminal."
        - alert: PanewardPodsLost
          expr: sum(increase(paneward_pods_lost_total[30m])) > 3
          labels: {severity: warning}
          annotations:
            summary: "More than three agent Pods were lost in 30 minutes."
