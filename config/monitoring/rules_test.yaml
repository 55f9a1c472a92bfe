# For promtool test rules. The cluster suite writes alerts.yaml, which is the spec of rules.yaml.
rule_files: [alerts.yaml]
tests:
  - name: a healthy cluster, through a change of leader and a restart of a daemon
    interval: 1m
    input_series:
      - {series: 'paneward_assignments{pod="a", phase="Running"}', values: 2x10 stale}
      - {series: 'paneward_assignments{pod="b", phase="Running"}', values: _x13 2x50}
      - {series: 'paneward_nodes{runtime="Pod", state="ready"}', values: 3x60}
      - {series: 'paneward_nodes{runtime="Pod", state="unreachable"}', values: 0x17 1 1 1 0x40}
      - {series: 'paneward_needs_attention{kind="Assignment"}', values: 0x10 1x10 0x40}
      - {series: paneward_oldest_pending_assignment_seconds, values: 0+60x60}
      - {series: 'paneward_deliveries_total{outcome="delivered", receipt="Hook"}', values: 0+5x60}
      - {series: 'paneward_deliveries_total{outcome="uncertain", receipt="None"}', values: 4x10 0x50}
      - {series: 'paneward_probe_failures_total{node="a"}', values: 0x17 2x40}
      - {series: paneward_pods_lost_total, values: 0x10 1x50}
    promql_expr_test:
      - {expr: 'max_over_time(ALERTS{alertstate="firing"}[1h])', eval_time: 1h, exp_samples: []}

  - name: no manager
    interval: 1m
    input_series:
      - {series: 'paneward_assignments{phase="Running"}', values: 2x5 stale}
    alert_rule_test:
      - alertname: PanewardManagerAbsent
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No manager is leading, so new work is not placed."}

  - name: lasting faults
    interval: 1m
    input_series:
      - {series: 'paneward_nodes{runtime="Pod", state="unreachable"}', values: 2x30}
      - {series: 'paneward_needs_attention{kind="Assignment"}', values: 3x30}
      - {series: paneward_oldest_pending_assignment_seconds, values: 3000+60x30}
      - {series: 'paneward_deliveries_total{outcome="uncertain", receipt="None"}', values: 0x10 1x20}
      - {series: 'paneward_probe_failures_total{node="a"}', values: 0+2x30}
      - {series: 'paneward_probe_failures_total{node="b"}', values: 7x30}
      - {series: paneward_pods_lost_total, values: 0x10 5x20}
    alert_rule_test:
      - alertname: PanewardNodeUnreachable
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, runtime: Pod}
            exp_annotations: {summary: 2 Pod node daemons have stopped renewing their Lease.}
      - alertname: PanewardNeedsAttention
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, kind: Assignment}
            exp_annotations: {summary: 3 objects of kind Assignment wait for a person.}
      - alertname: PanewardAssignmentWaiting
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: An Assignment has been pending for over an hour.}
      - alertname: PanewardDeliveriesFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, outcome: uncertain}
            exp_annotations: {summary: A delivery was uncertain in the last 30 minutes.}
      - alertname: PanewardProbesFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, node: a}
            exp_annotations: {summary: The daemon on a keeps failing to read a terminal.}
      - alertname: PanewardPodsLost
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: More than three agent Pods were lost in 30 minutes.}
