# The manager sends terminals wherever a Lease invites them, so a daemon's Lease has to be true.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: paneward-node-leases
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [coordination.k8s.io]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        resources: [leases]
  # Daemons are known by name in any namespace, so that moving the install does not lift the policy.
  matchConditions:
    - name: daemon
      expression: request.userInfo.username.matches('^system:serviceaccount:[^:]+:paneward-(node|host-.+)$')
  variables:
    - name: account
      expression: request.userInfo.username.split(':')[3]
    - name: host
      expression: variables.account != 'paneward-node'
    - name: node
      expression: >-
        variables.host ? variables.account.substring(size('paneward-host-'))
        : request.userInfo.?extra[?'authentication.kubernetes.io/node-name'][0].orValue('')
    - name: served
      expression: >-
        object.metadata.?annotations[?'paneward.dev/namespaces'].orValue('').split(',').filter(name, name != '')
    # Only new ones are checked, so that losing one namespace does not stop the renewals that the others need.
    - name: added
      expression: >-
        oldObject == null ? variables.served : variables.served.filter(name,
        !(name in oldObject.metadata.?annotations[?'paneward.dev/namespaces'].orValue('').split(',')))
    - name: statuses
      expression: authorizer.group('paneward.dev').resource('agentterminals').subresource('status')
  validations:
    - expression: variables.node != '' && object.metadata.name == variables.node
      message: a node daemon may write only the Lease that has its node's name
      reason: Forbidden
    - expression: >-
        object.metadata.?annotations[?'paneward.dev/runtime'].orValue('') == (variables.host ? 'Host' : 'Pod')
      message: a node daemon may not pose as another runtime
      reason: Forbidden
    - expression: size(variables.served) <= 8
      message: a Host node may serve at most 8 namespaces
      reason: Forbidden
    # The cost limit of one expression allows two questions to the authorizer.
    - expression: "[0, 1].all(i, i >= size(variables.added) || variables.statuses.namespace(variables.added[i]).check('patch').allowed())"
      message: a Host node may serve only namespaces in which it has the role paneward-host
      reason: Forbidden
    - expression: "[2, 3].all(i, i >= size(variables.added) || variables.statuses.namespace(variables.added[i]).check('patch').allowed())"
      message: a Host node may serve only namespaces in which it has the role paneward-host
      reason: Forbidden
    - expression: "[4, 5].all(i, i >= size(variables.added) || variables.statuses.namespace(variables.added[i]).check('patch').allowed())"
      message: a Host node may serve only namespaces in which it has the role paneward-host
      reason: Forbidden
    - expression: "[6, 7].all(i, i >= size(variables.added) || variables.statuses.namespace(variables.added[i]).check('patch').allowed())"
      message: a Host node may serve only namespaces in which it has the role paneward-host
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: paneward-node-leases
spec:
  policyName: paneward-node-leases
  validationActions: [Deny]
