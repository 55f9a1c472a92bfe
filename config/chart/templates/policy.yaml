{{- include "paneward.shared" (list . "files/policy/*.yaml" dict) }}
