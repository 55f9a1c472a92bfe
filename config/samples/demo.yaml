# An Assignment with a terminal of its own. The demo agent is scripted and needs no account.
apiVersion: paneward.dev/v1alpha1
kind: Assignment
metadata:
  name: hello
spec:
  prompt: Say hello.
  terminalTemplate:
    spec:
      provider: demo
