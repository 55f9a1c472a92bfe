apiVersion: v1
kind: ServiceAccount
metadata:
  name: paneward-node
  namespace: paneward-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: paneward-node
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: paneward-node}
subjects:
  - {kind: ServiceAccount, name: paneward-node, namespace: paneward-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: paneward-node
  namespace: paneward-system
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: paneward-node}
subjects:
  - {kind: ServiceAccount, name: paneward-node, namespace: paneward-system}
