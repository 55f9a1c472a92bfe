# The manager hands its own image to agent Pods, so kustomize renames it in SHIM_IMAGE too.
# Only a value that is the image's name is touched.
images:
  - kind: Deployment
    path: spec/template/spec/containers[]/env[]/value
