apiVersion: v1
kind: ServiceAccount
metadata:
  name: paneward-manager
  namespace: paneward-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: paneward-manager
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: paneward-manager}
subjects:
  - {kind: ServiceAccount, name: paneward-manager, namespace: paneward-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: paneward-manager
  namespace: paneward-system
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: paneward-manager}
subjects:
  - {kind: ServiceAccount, name: paneward-manager, namespace: paneward-system}
