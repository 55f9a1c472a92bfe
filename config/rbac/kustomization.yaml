# Each role.yaml is generated from the markers in controllers/rbac.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - manager/role.yaml
  - manager/account.yaml
  - node/role.yaml
  - node/account.yaml
  - host/role.yaml
  - host/providers.yaml
  - users/viewer.yaml
  - users/editor.yaml
  - users/attacher.yaml
  - users/admin.yaml
