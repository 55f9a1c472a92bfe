apiVersion: v1
kind: Namespace
metadata:
  name: paneward-system
  labels:
    # The node daemon needs a host path. No agent runs here.
    pod-security.kubernetes.io/enforce: privileged
