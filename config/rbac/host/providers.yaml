# These kinds are cluster-scoped, so a RoleBinding cannot grant them. Bind this role with a ClusterRoleBinding.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: paneward-provider-viewer
rules:
  - apiGroups: [paneward.dev]
    resources: [agentproviders, deliverypauses]
    verbs: [get, list, watch]
