---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: assignments.paneward.dev
spec:
  group: paneward.dev
  names:
    categories:
    - paneward
    kind: Assignment
    listKind: AssignmentList
    plural: assignments
    shortNames:
    - asg
    singular: assignment
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.terminal
      name: Terminal
      type: string
    - jsonPath: .status.conditions[?(@.type=="Delivered")].status
      name: Delivered
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: Assignment is one prompt for an agent, delivered once.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: spec is the prompt and where to send it.
            properties:
              answers:
                description: answers answer the questions in status.question.
                items:
                  description: Answer answers one question. It does nothing unless
                    that question is open.
                  properties:
                    option:
                      description: option is one of the question's labels, in any
                        case, or the start of exactly one.
                      maxLength: 512
                      minLength: 1
                      type: string
                    question:
                      description: question is the id in status.question.
                      maxLength: 64
                      minLength: 1
                      type: string
                    text:
                      description: text is a one-line answer, for a question that
                        accepts text.
                      maxLength: 500
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: text must be one line with no control characters
                        rule: '!self.matches(''[\\x00-\\x1f\\x7f-\\x9f]'')'
                  required:
                  - question
                  type: object
                  x-kubernetes-validations:
                  - message: set exactly one of option and text
                    rule: has(self.option) != has(self.text)
                maxItems: 64
                type: array
                x-kubernetes-list-map-keys:
                - question
                x-kubernetes-list-type: map
              cancel:
                description: cancel withdraws the prompt or interrupts its turn. It
                  cannot be taken back.
                type: boolean
              completion:
                default: Settled
                description: |-
                  completion says when the Assignment is over: Settled also waits for the
                  subagents and background tasks that its turn started, and TurnEnd does not.
                enum:
                - Settled
                - TurnEnd
                type: string
              delivery:
                default: {}
                description: delivery paces the delivery of the prompt.
                properties:
                  confirmWindow:
                    default: 8s
                    description: confirmWindow is how long a paste may take to show,
                      or a prompt to be acknowledged, before it is investigated.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: confirmWindow must be a duration from 100ms to 10m,
                        such as 8s
                      rule: self.matches('^([0-9]+([.][0-9]+)?(ms|s|m|h))+$') && duration(self)
                        >= duration('100ms') && duration(self) <= duration('10m')
                  maxResubmits:
                    default: 3
                    description: maxResubmits is how often a paste that is proved
                      lost is repeated.
                    format: int32
                    maximum: 10
                    minimum: 0
                    type: integer
                type: object
              prompt:
                description: 'prompt is the work: at most 128 KiB, with no control
                  characters but tabs and line ends. It cannot change.'
                maxLength: 131072
                type: string
                x-kubernetes-validations:
                - message: prompt must not be empty
                  rule: self.trim() != ''
                - message: prompt must be at most 128 KiB
                  rule: size(bytes(self)) <= 131072
                - message: prompt must not hold control characters other than tabs
                    and line ends
                  rule: '!self.matches(''[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\x7f-\\x9f]'')'
                - message: prompt is immutable
                  rule: self == oldSelf
              teardown:
                default: Auto
                description: |-
                  teardown Auto removes a terminal made from terminalTemplate after success,
                  or when the prompt proves undeliverable, provided that it is doing nothing.
                enum:
                - Auto
                - Never
                type: string
              terminalRef:
                description: terminalRef queues the prompt on a terminal, which need
                  not exist yet. It cannot change.
                properties:
                  name:
                    description: name is the terminal's name.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                    type: string
                required:
                - name
                type: object
                x-kubernetes-validations:
                - message: terminalRef is immutable
                  rule: self == oldSelf
              terminalTemplate:
                description: terminalTemplate gives the Assignment a terminal of its
                  own, which is deleted with it. It cannot change.
                properties:
                  spec:
                    description: spec is the terminal's spec.
                    properties:
                      answers:
                        description: answers answer the terminal's questions, such
                          as those that come before any Assignment.
                        items:
                          description: Answer answers one question. It does nothing
                            unless that question is open.
                          properties:
                            option:
                              description: option is one of the question's labels,
                                in any case, or the start of exactly one.
                              maxLength: 512
                              minLength: 1
                              type: string
                            question:
                              description: question is the id in status.question.
                              maxLength: 64
                              minLength: 1
                              type: string
                            text:
                              description: text is a one-line answer, for a question
                                that accepts text.
                              maxLength: 500
                              minLength: 1
                              type: string
                              x-kubernetes-validations:
                              - message: text must be one line with no control characters
                                rule: '!self.matches(''[\\x00-\\x1f\\x7f-\\x9f]'')'
                          required:
                          - question
                          type: object
                          x-kubernetes-validations:
                          - message: set exactly one of option and text
                            rule: has(self.option) != has(self.text)
                        maxItems: 64
                        type: array
                        x-kubernetes-list-map-keys:
                        - question
                        x-kubernetes-list-type: map
                      args:
                        description: args follow the provider's flags.
                        items:
                          maxLength: 65536
                          type: string
                        maxItems: 128
                        type: array
                        x-kubernetes-list-type: atomic
                      command:
                        description: command replaces the provider's executable. The
                          provider's flags, then args, follow it.
                        items:
                          maxLength: 65536
                          type: string
                        maxItems: 64
                        type: array
                        x-kubernetes-list-type: atomic
                      env:
                        description: env adds to the few variables that the provider
                          takes from the node, and wins over envFrom.
                        items:
                          description: EnvVar is one variable of the agent's environment.
                          properties:
                            name:
                              description: name is the variable's name.
                              maxLength: 253
                              pattern: ^[ -<>-~]+$
                              type: string
                            value:
                              description: value is used as written. Unset, it is
                                empty.
                              maxLength: 65536
                              type: string
                            valueFrom:
                              description: valueFrom reads the value from a Secret
                                or ConfigMap when the agent starts.
                              properties:
                                configMapKeyRef:
                                  description: configMapKeyRef is a key of a ConfigMap.
                                  properties:
                                    key:
                                      description: key is the entry to read.
                                      maxLength: 253
                                      minLength: 1
                                      type: string
                                    name:
                                      description: name is the object's name.
                                      maxLength: 253
                                      minLength: 1
                                      type: string
                                    optional:
                                      description: optional lets the agent start although
                                        the object or key is missing. Unset, it waits.
                                      type: boolean
                                  required:
                                  - key
                                  - name
                                  type: object
                                secretKeyRef:
                                  description: secretKeyRef is a key of a Secret.
                                  properties:
                                    key:
                                      description: key is the entry to read.
                                      maxLength: 253
                                      minLength: 1
                                      type: string
                                    name:
                                      description: name is the object's name.
                                      maxLength: 253
                                      minLength: 1
                                      type: string
                                    optional:
                                      description: optional lets the agent start although
                                        the object or key is missing. Unset, it waits.
                                      type: boolean
                                  required:
                                  - key
                                  - name
                                  type: object
                              type: object
                              x-kubernetes-validations:
                              - message: set exactly one of secretKeyRef and configMapKeyRef
                                rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                          required:
                          - name
                          type: object
                          x-kubernetes-validations:
                          - message: set at most one of value and valueFrom
                            rule: '!(has(self.value) && has(self.valueFrom))'
                        maxItems: 256
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      envFrom:
                        description: envFrom adds whole Secrets and ConfigMaps to
                          the environment. A later one wins.
                        items:
                          description: EnvFromSource turns every key of a Secret or
                            ConfigMap into a variable.
                          properties:
                            configMapRef:
                              description: configMapRef is a ConfigMap in the terminal's
                                namespace.
                              properties:
                                name:
                                  description: name is the object's name.
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                optional:
                                  description: optional lets the agent start although
                                    the object or key is missing. Unset, it waits.
                                  type: boolean
                              required:
                              - name
                              type: object
                            prefix:
                              description: prefix goes before each key.
                              maxLength: 253
                              pattern: ^[ -<>-~]*$
                              type: string
                            secretRef:
                              description: secretRef is a Secret in the terminal's
                                namespace.
                              properties:
                                name:
                                  description: name is the object's name.
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                optional:
                                  description: optional lets the agent start although
                                    the object or key is missing. Unset, it waits.
                                  type: boolean
                              required:
                              - name
                              type: object
                          type: object
                          x-kubernetes-validations:
                          - message: set exactly one of secretRef and configMapRef
                            rule: has(self.secretRef) != has(self.configMapRef)
                        maxItems: 32
                        type: array
                        x-kubernetes-list-type: atomic
                      instructions:
                        description: instructions are added to the agent's system
                          prompt.
                        maxLength: 65536
                        type: string
                      model:
                        description: model is the model's name, as the CLI spells
                          it. Unset, the CLI chooses.
                        maxLength: 253
                        pattern: ^[^-\s]\S*$
                        type: string
                      permissions:
                        default: Ask
                        description: permissions says what the agent may do without
                          asking.
                        enum:
                        - Ask
                        - AcceptEdits
                        - Bypass
                        type: string
                      provider:
                        description: 'provider is the CLI to run: a built-in provider,
                          or the name of an AgentProvider. It cannot change.'
                        maxLength: 253
                        minLength: 1
                        type: string
                        x-kubernetes-validations:
                        - message: provider is immutable
                          rule: self == oldSelf
                      restartPolicy:
                        default: Never
                        description: |-
                          restartPolicy says when an agent that has exited is started again, with
                          back-off and into the same conversation. A restart never repeats an Assignment.
                        enum:
                        - Never
                        - OnFailure
                        - Always
                        type: string
                      trustWorkspace:
                        description: trustWorkspace gets the agent past its folder-trust
                          dialog. Unset, the dialog becomes a question.
                        type: boolean
                      workingDir:
                        description: workingDir is the absolute path of the folder
                          that the agent works in. Unset, it is the agent's HOME.
                        maxLength: 4096
                        type: string
                        x-kubernetes-validations:
                        - message: workingDir must be an absolute path
                          rule: self.startsWith('/')
                    required:
                    - provider
                    type: object
                required:
                - spec
                type: object
                x-kubernetes-validations:
                - message: terminalTemplate is immutable
                  rule: self == oldSelf
              timeout:
                description: timeout interrupts and fails the Assignment this long
                  after status.startTime. Unset, there is no limit.
                maxLength: 32
                type: string
                x-kubernetes-validations:
                - message: timeout must be a positive duration, such as 30m
                  rule: self.matches('^([0-9]+([.][0-9]+)?(ms|s|m|h))+$') && duration(self)
                    > duration('0s')
            required:
            - prompt
            type: object
            x-kubernetes-validations:
            - message: set exactly one of terminalRef and terminalTemplate
              rule: has(self.terminalRef) != has(self.terminalTemplate)
            - message: terminalRef and terminalTemplate cannot replace each other
              rule: has(self.terminalRef) == has(oldSelf.terminalRef)
            - message: cancel cannot be taken back
              rule: '!has(oldSelf.cancel) || !oldSelf.cancel || (has(self.cancel)
                && self.cancel)'
          status:
            default:
              observedGeneration: -1
            description: status is how far the work has come.
            properties:
              conditions:
                description: |-
                  conditions are Ready, Delivered, Finished and NeedsAttention, TornDown
                  where it applies, and while they are true Complete, Failed, Reconciling and Stalled.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                maxItems: 16
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              delivery:
                description: delivery is what was typed.
                properties:
                  attempt:
                    description: attempt numbers the present try, from 1. It is written
                      before any key is sent.
                    format: int32
                    type: integer
                  enters:
                    description: enters counts how often Enter was pressed on it.
                    format: int32
                    type: integer
                  pastes:
                    description: pastes counts how often the prompt was pasted.
                    format: int32
                    type: integer
                  receipt:
                    description: receipt is the evidence that the agent took the prompt.
                    enum:
                    - Hook
                    - Title
                    - Screen
                    - Person
                    type: string
                  record:
                    description: record identifies the shim's record of this attempt.
                      If that is lost, so is the proof of what was typed.
                    maxLength: 64
                    type: string
                  resentAt:
                    description: resentAt is the attempt that a person last ordered
                      with "paneward resolve --resend".
                    format: int32
                    type: integer
                type: object
              finishTime:
                description: finishTime is when it finished.
                format: date-time
                type: string
              nodeName:
                description: nodeName is the node whose daemon delivers the prompt
                  and owns this status.
                maxLength: 253
                type: string
              observedGeneration:
                description: observedGeneration is the generation that this status
                  describes.
                format: int64
                type: integer
              phase:
                description: phase sums up the conditions.
                enum:
                - Pending
                - Delivering
                - Running
                - WaitingForUser
                - Succeeded
                - Failed
                - Cancelled
                type: string
              question:
                description: question is the dialog that the Assignment waits on.
                properties:
                  acceptsText:
                    description: acceptsText is true when an answer may give text
                      in place of an option.
                    type: boolean
                  id:
                    description: id names this one showing of the dialog. The same
                      dialog gets a new id when it opens again.
                    maxLength: 64
                    type: string
                  kind:
                    description: kind says what the dialog is about.
                    enum:
                    - Permission
                    - Question
                    - Trust
                    - Login
                    - Update
                    - Other
                    type: string
                  options:
                    description: options are the labels that an answer can pick. With
                      none, attach to the terminal to answer.
                    items:
                      maxLength: 512
                      type: string
                    maxItems: 32
                    type: array
                    x-kubernetes-list-type: atomic
                  text:
                    description: text is the dialog's wording.
                    maxLength: 4096
                    type: string
                required:
                - id
                - kind
                type: object
              result:
                description: result is the final message of the turn that the prompt
                  began, once that has ended cleanly.
                properties:
                  text:
                    description: text is the message, at most 64 KiB.
                    maxLength: 65536
                    type: string
                  truncated:
                    description: truncated is true when text is not the whole message.
                    type: boolean
                type: object
              startTime:
                description: startTime is when the Assignment claimed its terminal.
                format: date-time
                type: string
              terminal:
                description: terminal is the AgentTerminal that the Assignment is
                  bound to.
                maxLength: 253
                type: string
              terminalUID:
                description: terminalUID tells that terminal from a later one of the
                  same name.
                maxLength: 64
                type: string
              ticket:
                description: ticket orders Assignments that were created in the same
                  second. The lower goes first.
                format: int64
                type: integer
            type: object
            x-kubernetes-validations:
            - message: a finished Assignment cannot change phase
              rule: '!has(oldSelf.phase) || !(oldSelf.phase in [''Succeeded'', ''Failed'',
                ''Cancelled'']) || (has(self.phase) && self.phase == oldSelf.phase)'
        required:
        - spec
        type: object
    selectableFields:
    - jsonPath: .status.nodeName
    - jsonPath: .status.terminal
    - jsonPath: .status.phase
    served: true
    storage: true
    subresources:
      status: {}
