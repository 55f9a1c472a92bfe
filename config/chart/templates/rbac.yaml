{{- include "paneward.shared" (list . "files/rbac/**.yaml" dict) }}
