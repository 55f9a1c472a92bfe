---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: agentterminals.paneward.dev
spec:
  group: paneward.dev
  names:
    categories:
    - paneward
    kind: AgentTerminal
    listKind: AgentTerminalList
    plural: agentterminals
    shortNames:
    - term
    singular: agentterminal
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.provider
      name: Provider
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.activity
      name: Activity
      type: string
    - jsonPath: .status.reason
      name: Reason
      type: string
    - jsonPath: .status.assignment
      name: Assignment
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.evidence.source
      name: Evidence
      priority: 1
      type: string
    - jsonPath: .status.nodeName
      name: Node
      priority: 1
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: AgentTerminal is a CLI coding agent running in tmux.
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
            description: spec describes the agent.
            properties:
              answers:
                description: answers answer the terminal's questions, such as those
                  that come before any Assignment.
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
              args:
                description: args follow the provider's flags.
                items:
                  maxLength: 65536
                  type: string
                maxItems: 128
                type: array
                x-kubernetes-list-type: atomic
              command:
                description: command replaces the provider's executable. The provider's
                  flags, then args, follow it.
                items:
                  maxLength: 65536
                  type: string
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              env:
                description: env adds to the few variables that the provider takes
                  from the node, and wins over envFrom.
                items:
                  description: EnvVar is one variable of the agent's environment.
                  properties:
                    name:
                      description: name is the variable's name.
                      maxLength: 253
                      pattern: ^[ -<>-~]+$
                      type: string
                    value:
                      description: value is used as written. Unset, it is empty.
                      maxLength: 65536
                      type: string
                    valueFrom:
                      description: valueFrom reads the value from a Secret or ConfigMap
                        when the agent starts.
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
                description: envFrom adds whole Secrets and ConfigMaps to the environment.
                  A later one wins.
                items:
                  description: EnvFromSource turns every key of a Secret or ConfigMap
                    into a variable.
                  properties:
                    configMapRef:
                      description: configMapRef is a ConfigMap in the terminal's namespace.
                      properties:
                        name:
                          description: name is the object's name.
                          maxLength: 253
                          minLength: 1
                          type: string
                        optional:
                          description: optional lets the agent start although the
                            object or key is missing. Unset, it waits.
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
                      description: secretRef is a Secret in the terminal's namespace.
                      properties:
                        name:
                          description: name is the object's name.
                          maxLength: 253
                          minLength: 1
                          type: string
                        optional:
                          description: optional lets the agent start although the
                            object or key is missing. Unset, it waits.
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
                description: instructions are added to the agent's system prompt.
                maxLength: 65536
                type: string
              model:
                description: model is the model's name, as the CLI spells it. Unset,
                  the CLI chooses.
                maxLength: 253
                pattern: ^[^-\s]\S*$
                type: string
              permissions:
                default: Ask
                description: permissions says what the agent may do without asking.
                enum:
                - Ask
                - AcceptEdits
                - Bypass
                type: string
              provider:
                description: 'provider is the CLI to run: a built-in provider, or
                  the name of an AgentProvider. It cannot change.'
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
                description: trustWorkspace gets the agent past its folder-trust dialog.
                  Unset, the dialog becomes a question.
                type: boolean
              workingDir:
                description: workingDir is the absolute path of the folder that the
                  agent works in. Unset, it is the agent's HOME.
                maxLength: 4096
                type: string
                x-kubernetes-validations:
                - message: workingDir must be an absolute path
                  rule: self.startsWith('/')
            required:
            - provider
            type: object
          status:
            default:
              observedGeneration: -1
            description: status is what was last seen of the agent.
            properties:
              activity:
                description: activity is what the agent is doing.
                enum:
                - Starting
                - Idle
                - Processing
                - Completed
                - WaitingForUser
                - Error
                - Exited
                - Unknown
                type: string
              assignment:
                description: assignment is the Assignment that holds the terminal.
                maxLength: 253
                type: string
              assignmentUID:
                description: assignmentUID tells that Assignment from a later one
                  of the same name.
                maxLength: 64
                type: string
              conditions:
                description: |-
                  conditions are Ready, AcceptingInput and NeedsAttention, and while they
                  are true Reconciling, Stalled and ProviderUntried.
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
              evidence:
                description: evidence names the witness that decided the activity.
                properties:
                  rule:
                    description: rule is the provider's rule that matched.
                    maxLength: 253
                    type: string
                  since:
                    description: since is when the activity began.
                    format: date-time
                    type: string
                  source:
                    description: source is the kind of witness.
                    enum:
                    - Process
                    - Hook
                    - Title
                    - Screen
                    type: string
                required:
                - since
                - source
                type: object
              holds:
                description: holds counts work that outlives a turn.
                properties:
                  backgroundTasks:
                    description: backgroundTasks counts the shells and other tasks
                      that are running.
                    format: int32
                    type: integer
                  crons:
                    description: crons counts the prompts that the agent has scheduled
                      for itself.
                    format: int32
                    type: integer
                  subagents:
                    description: subagents counts the subagents that are running.
                    format: int32
                    type: integer
                type: object
              incarnation:
                description: incarnation is a random id for this run of the agent.
                maxLength: 64
                type: string
              limitResetsAt:
                description: limitResetsAt is when a usage limit lifts, in the CLI's
                  own words.
                maxLength: 256
                type: string
              nodeName:
                description: nodeName is the node whose daemon runs the agent and
                  owns this status.
                maxLength: 253
                type: string
              observedGeneration:
                description: observedGeneration is the generation that this status
                  describes.
                format: int64
                type: integer
              pid:
                description: pid is the agent's process id while it runs.
                format: int32
                type: integer
              question:
                description: question is the dialog that is open.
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
              reason:
                description: reason refines the activity, in one CamelCase word.
                maxLength: 64
                type: string
              restarts:
                description: restarts counts the runs after the first.
                format: int32
                type: integer
              sessionID:
                description: sessionID is the conversation that a restart would resume.
                maxLength: 256
                type: string
            type: object
        required:
        - spec
        type: object
    selectableFields:
    - jsonPath: .status.nodeName
    served: true
    storage: true
    subresources:
      status: {}
