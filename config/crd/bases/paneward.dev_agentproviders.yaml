---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: agentproviders.paneward.dev
spec:
  group: paneward.dev
  names:
    categories:
    - paneward
    kind: AgentProvider
    listKind: AgentProviderList
    plural: agentproviders
    singular: agentprovider
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .spec.triedOn
      name: Tried On
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: AgentProvider adds a CLI, or overrides the built-in provider
          of the same name.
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
            description: spec holds the rules.
            properties:
              hooks:
                description: |-
                  hooks says how to make the CLI report, and what its reports mean. Unset,
                  the agent is read by its title and screen alone.
                properties:
                  fromSubagent:
                    description: |-
                      fromSubagent marks a hook as a subagent's if any entry matches. Such a hook
                      can start and end holds, and nothing else.
                    items:
                      description: PayloadMatch is a test of one field. A missing
                        field counts as empty text.
                      properties:
                        field:
                          description: field is the path to test.
                          maxLength: 256
                          minLength: 1
                          type: string
                        matches:
                          description: matches is a regular expression. Unset, any
                            text but the empty one matches.
                          maxLength: 1024
                          type: string
                      required:
                      - field
                      type: object
                    maxItems: 8
                    type: array
                    x-kubernetes-list-type: atomic
                  install:
                    description: install adds the hooks that the rules name to a launch,
                      beside the user's own.
                    properties:
                      args:
                        description: args are added to the command line. One that
                          renders as nothing is left out.
                        items:
                          maxLength: 8192
                          type: string
                        maxItems: 64
                        type: array
                        x-kubernetes-list-type: atomic
                      env:
                        description: env sets variables, and wins over the terminal's
                          own.
                        items:
                          description: LaunchVariable is one environment variable.
                          properties:
                            name:
                              description: name is the variable's name.
                              maxLength: 128
                              pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                              type: string
                            value:
                              description: value is a template. If it renders as nothing,
                                the variable is removed.
                              maxLength: 8192
                              type: string
                          required:
                          - name
                          type: object
                        maxItems: 32
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      files:
                        description: files are written to a private folder beside
                          the agent.
                        items:
                          description: LaunchFile is one file that a launch needs.
                          properties:
                            content:
                              description: content is a template.
                              maxLength: 32768
                              type: string
                            path:
                              description: path is relative to the folder that templates
                                know as .FilesDir.
                              maxLength: 255
                              minLength: 1
                              type: string
                          required:
                          - path
                          type: object
                        maxItems: 16
                        type: array
                        x-kubernetes-list-map-keys:
                        - path
                        x-kubernetes-list-type: map
                      prepare:
                        description: prepare lists programs to run beside the agent
                          before it starts.
                        items:
                          description: |-
                            PrepareStep is a short program that runs where the agent will, with the
                            terminal's environment. If it fails, so does the launch.
                          properties:
                            command:
                              description: command is the program and its arguments,
                                as templates.
                              items:
                                maxLength: 8192
                                type: string
                              maxItems: 32
                              minItems: 1
                              type: array
                              x-kubernetes-list-type: atomic
                            name:
                              description: name is the key under which later templates
                                find its standard output, in .Prepared.
                              maxLength: 63
                              pattern: ^[a-z][A-Za-z0-9]*$
                              type: string
                          required:
                          - command
                          - name
                          type: object
                        maxItems: 4
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                    type: object
                  omit:
                    description: |-
                      omit names the keys, at any depth, that are dropped before a payload is stored,
                      such as a tool's input and output. A field beneath one is kept if a rule reads it.
                    items:
                      maxLength: 64
                      pattern: ^[\w-]+$
                      type: string
                    maxItems: 32
                    type: array
                    x-kubernetes-list-type: set
                  rules:
                    description: rules give hooks their meaning. Every matching rule
                      about holds applies, and the first of the others.
                    items:
                      description: HookRule gives one meaning to a hook.
                      properties:
                        ending:
                          description: ending is required for TurnEnded.
                          enum:
                          - Clean
                          - Unsure
                          - Interrupted
                          - Failed
                          - UsageLimit
                          - LoginRequired
                          type: string
                        holds:
                          description: holds is required for HoldStarted, HoldEnded
                            and HoldsListed.
                          items:
                            description: HookHold finds holds of one kind in a payload.
                            properties:
                              idField:
                                description: idField holds the item's id.
                                maxLength: 256
                                minLength: 1
                                type: string
                              kind:
                                description: kind is the kind of work.
                                enum:
                                - Subagent
                                - BackgroundTask
                                - Cron
                                type: string
                              listField:
                                description: |-
                                  listField holds a list with an item for each hold, and is required for HoldsListed.
                                  An item belongs to the first entry that matches it. Unset, the payload is the one item.
                                maxLength: 256
                                type: string
                              persistent:
                                description: persistent marks a subagent that outlives
                                  its conversation.
                                type: boolean
                              when:
                                description: when lists tests that an item must all
                                  match.
                                items:
                                  description: PayloadMatch is a test of one field.
                                    A missing field counts as empty text.
                                  properties:
                                    field:
                                      description: field is the path to test.
                                      maxLength: 256
                                      minLength: 1
                                      type: string
                                    matches:
                                      description: matches is a regular expression.
                                        Unset, any text but the empty one matches.
                                      maxLength: 1024
                                      type: string
                                  required:
                                  - field
                                  type: object
                                maxItems: 8
                                type: array
                                x-kubernetes-list-type: atomic
                            required:
                            - idField
                            - kind
                            type: object
                          maxItems: 8
                          type: array
                          x-kubernetes-list-type: atomic
                        hook:
                          description: hook is the CLI's name for the event.
                          maxLength: 64
                          pattern: ^[A-Za-z][\w.-]*$
                          type: string
                        name:
                          description: name is shown as the evidence for a status.
                          maxLength: 63
                          minLength: 1
                          type: string
                        resetsAt:
                          description: resetsAt is a regular expression whose first
                            group finds, in the text of a UsageLimit, when it lifts.
                          maxLength: 1024
                          type: string
                        selfStarted:
                          description: selfStarted marks a TurnStarted that the CLI
                            began by itself.
                          type: boolean
                        signal:
                          description: signal is the meaning.
                          enum:
                          - SessionStarted
                          - SessionEnded
                          - TurnStarted
                          - Working
                          - ToolStarted
                          - ToolEnded
                          - TurnEnded
                          - HoldStarted
                          - HoldEnded
                          - HoldsListed
                          type: string
                        textField:
                          description: |-
                            textField holds the prompt for TurnStarted, and the final message or the error
                            for TurnEnded. A list of texts is joined with line ends.
                          maxLength: 256
                          type: string
                        unwrap:
                          description: |-
                            unwrap is a regular expression for wrapping that the CLI adds to that text. Each
                            match is replaced by its first group, or by nothing if it has none.
                          maxLength: 1024
                          type: string
                        when:
                          description: when lists tests that must all match.
                          items:
                            description: PayloadMatch is a test of one field. A missing
                              field counts as empty text.
                            properties:
                              field:
                                description: field is the path to test.
                                maxLength: 256
                                minLength: 1
                                type: string
                              matches:
                                description: matches is a regular expression. Unset,
                                  any text but the empty one matches.
                                maxLength: 1024
                                type: string
                            required:
                            - field
                            type: object
                          maxItems: 8
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - hook
                      - name
                      - signal
                      type: object
                    maxItems: 64
                    minItems: 1
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  sessionField:
                    description: sessionField holds the conversation's id.
                    maxLength: 256
                    type: string
                  transcript:
                    description: transcript fetches the final message for a CLI whose
                      hooks leave it out.
                    properties:
                      after:
                        description: after lists the tests for a line that the final
                          message must follow, so that an older one is never taken.
                        items:
                          description: PayloadMatch is a test of one field. A missing
                            field counts as empty text.
                          properties:
                            field:
                              description: field is the path to test.
                              maxLength: 256
                              minLength: 1
                              type: string
                            matches:
                              description: matches is a regular expression. Unset,
                                any text but the empty one matches.
                              maxLength: 1024
                              type: string
                          required:
                          - field
                          type: object
                        maxItems: 8
                        minItems: 1
                        type: array
                        x-kubernetes-list-type: atomic
                      hook:
                        description: hook is the event that needs the message.
                        maxLength: 64
                        minLength: 1
                        type: string
                      path:
                        description: |-
                          path is the file. ${name} stands for the payload's field of that name or else
                          the agent's variable, and * for any one folder.
                        maxLength: 1024
                        minLength: 1
                        type: string
                      textField:
                        description: textField holds the piece.
                        maxLength: 256
                        minLength: 1
                        type: string
                      when:
                        description: when lists the tests for a line that holds a
                          piece of the message. The pieces are joined.
                        items:
                          description: PayloadMatch is a test of one field. A missing
                            field counts as empty text.
                          properties:
                            field:
                              description: field is the path to test.
                              maxLength: 256
                              minLength: 1
                              type: string
                            matches:
                              description: matches is a regular expression. Unset,
                                any text but the empty one matches.
                              maxLength: 1024
                              type: string
                          required:
                          - field
                          type: object
                        maxItems: 8
                        minItems: 1
                        type: array
                        x-kubernetes-list-type: atomic
                    required:
                    - after
                    - hook
                    - path
                    - textField
                    - when
                    type: object
                  turnField:
                    description: turnField holds the turn's id.
                    maxLength: 256
                    type: string
                required:
                - install
                - rules
                type: object
              input:
                description: input says how to type into the CLI.
                properties:
                  clearKeys:
                    description: clearKeys empty the composer. They are sent only
                      while a draft shows.
                    items:
                      maxLength: 32
                      type: string
                    maxItems: 8
                    minItems: 1
                    type: array
                    x-kubernetes-list-type: atomic
                  commandOpening:
                    description: |-
                      commandOpening is a regular expression for prompts that the CLI would run as a
                      command. Such a prompt is sent with "Task: " in front.
                    maxLength: 1024
                    type: string
                  interruptKeys:
                    description: interruptKeys stop a running turn.
                    items:
                      maxLength: 32
                      type: string
                    maxItems: 8
                    minItems: 1
                    type: array
                    x-kubernetes-list-type: atomic
                  maxPromptBytes:
                    description: maxPromptBytes is the longest prompt that the CLI
                      carries whole. Unset, it has no limit of its own.
                    format: int32
                    minimum: 0
                    type: integer
                  openEnding:
                    description: |-
                      openEnding is a regular expression for prompts whose end would take the submit
                      key for itself, as a completion menu does. Such a prompt is sent with a closing space.
                    maxLength: 1024
                    type: string
                  submitGapMilliseconds:
                    description: |-
                      submitGapMilliseconds is the least time between a paste and submitKeys, for a
                      CLI that takes an early Enter as part of the paste. Unset, there is no wait.
                    format: int32
                    maximum: 10000
                    minimum: 0
                    type: integer
                  submitKeys:
                    description: submitKeys send the draft.
                    items:
                      maxLength: 32
                      type: string
                    maxItems: 8
                    minItems: 1
                    type: array
                    x-kubernetes-list-type: atomic
                required:
                - clearKeys
                - interruptKeys
                - submitKeys
                type: object
              launch:
                description: launch says how to start the CLI.
                properties:
                  always:
                    description: always applies to every launch.
                    properties:
                      args:
                        description: args are added to the command line. One that
                          renders as nothing is left out.
                        items:
                          maxLength: 8192
                          type: string
                        maxItems: 64
                        type: array
                        x-kubernetes-list-type: atomic
                      env:
                        description: env sets variables, and wins over the terminal's
                          own.
                        items:
                          description: LaunchVariable is one environment variable.
                          properties:
                            name:
                              description: name is the variable's name.
                              maxLength: 128
                              pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                              type: string
                            value:
                              description: value is a template. If it renders as nothing,
                                the variable is removed.
                              maxLength: 8192
                              type: string
                          required:
                          - name
                          type: object
                        maxItems: 32
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      files:
                        description: files are written to a private folder beside
                          the agent.
                        items:
                          description: LaunchFile is one file that a launch needs.
                          properties:
                            content:
                              description: content is a template.
                              maxLength: 32768
                              type: string
                            path:
                              description: path is relative to the folder that templates
                                know as .FilesDir.
                              maxLength: 255
                              minLength: 1
                              type: string
                          required:
                          - path
                          type: object
                        maxItems: 16
                        type: array
                        x-kubernetes-list-map-keys:
                        - path
                        x-kubernetes-list-type: map
                      prepare:
                        description: prepare lists programs to run beside the agent
                          before it starts.
                        items:
                          description: |-
                            PrepareStep is a short program that runs where the agent will, with the
                            terminal's environment. If it fails, so does the launch.
                          properties:
                            command:
                              description: command is the program and its arguments,
                                as templates.
                              items:
                                maxLength: 8192
                                type: string
                              maxItems: 32
                              minItems: 1
                              type: array
                              x-kubernetes-list-type: atomic
                            name:
                              description: name is the key under which later templates
                                find its standard output, in .Prepared.
                              maxLength: 63
                              pattern: ^[a-z][A-Za-z0-9]*$
                              type: string
                          required:
                          - command
                          - name
                          type: object
                        maxItems: 4
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                    type: object
                  command:
                    description: command is the executable, as templates. A terminal's
                      own command replaces it.
                    items:
                      maxLength: 4096
                      type: string
                    maxItems: 16
                    minItems: 1
                    type: array
                    x-kubernetes-list-type: atomic
                  inherit:
                    description: |-
                      inherit names the variables that the agent takes from its node, beyond those
                      that every agent takes. A name that ends in * is a prefix.
                    items:
                      maxLength: 128
                      pattern: ^[A-Za-z_][A-Za-z0-9_]*\*?$
                      type: string
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: set
                  instructions:
                    description: instructions applies when a terminal has instructions.
                      Unset, such a terminal is refused.
                    properties:
                      args:
                        description: args are added to the command line. One that
                          renders as nothing is left out.
                        items:
                          maxLength: 8192
                          type: string
                        maxItems: 64
                        type: array
                        x-kubernetes-list-type: atomic
                      env:
                        description: env sets variables, and wins over the terminal's
                          own.
                        items:
                          description: LaunchVariable is one environment variable.
                          properties:
                            name:
                              description: name is the variable's name.
                              maxLength: 128
                              pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                              type: string
                            value:
                              description: value is a template. If it renders as nothing,
                                the variable is removed.
                              maxLength: 8192
                              type: string
                          required:
                          - name
                          type: object
                        maxItems: 32
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      files:
                        description: files are written to a private folder beside
                          the agent.
                        items:
                          description: LaunchFile is one file that a launch needs.
                          properties:
                            content:
                              description: content is a template.
                              maxLength: 32768
                              type: string
                            path:
                              description: path is relative to the folder that templates
                                know as .FilesDir.
                              maxLength: 255
                              minLength: 1
                              type: string
                          required:
                          - path
                          type: object
                        maxItems: 16
                        type: array
                        x-kubernetes-list-map-keys:
                        - path
                        x-kubernetes-list-type: map
                      prepare:
                        description: prepare lists programs to run beside the agent
                          before it starts.
                        items:
                          description: |-
                            PrepareStep is a short program that runs where the agent will, with the
                            terminal's environment. If it fails, so does the launch.
                          properties:
                            command:
                              description: command is the program and its arguments,
                                as templates.
                              items:
                                maxLength: 8192
                                type: string
                              maxItems: 32
                              minItems: 1
                              type: array
                              x-kubernetes-list-type: atomic
                            name:
                              description: name is the key under which later templates
                                find its standard output, in .Prepared.
                              maxLength: 63
                              pattern: ^[a-z][A-Za-z0-9]*$
                              type: string
                          required:
                          - command
                          - name
                          type: object
                        maxItems: 4
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                    type: object
                  model:
                    description: model applies when a terminal names a model. Unset,
                      such a terminal is refused.
                    properties:
                      args:
                        description: args are added to the command line. One that
                          renders as nothing is left out.
                        items:
                          maxLength: 8192
                          type: string
                        maxItems: 64
                        type: array
                        x-kubernetes-list-type: atomic
                      env:
                        description: env sets variables, and wins over the terminal's
                          own.
                        items:
                          description: LaunchVariable is one environment variable.
                          properties:
                            name:
                              description: name is the variable's name.
                              maxLength: 128
                              pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                              type: string
                            value:
                              description: value is a template. If it renders as nothing,
                                the variable is removed.
                              maxLength: 8192
                              type: string
                          required:
                          - name
                          type: object
                        maxItems: 32
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      files:
                        description: files are written to a private folder beside
                          the agent.
                        items:
                          description: LaunchFile is one file that a launch needs.
                          properties:
                            content:
                              description: content is a template.
                              maxLength: 32768
                              type: string
                            path:
                              description: path is relative to the folder that templates
                                know as .FilesDir.
                              maxLength: 255
                              minLength: 1
                              type: string
                          required:
                          - path
                          type: object
                        maxItems: 16
                        type: array
                        x-kubernetes-list-map-keys:
                        - path
                        x-kubernetes-list-type: map
                      prepare:
                        description: prepare lists programs to run beside the agent
                          before it starts.
                        items:
                          description: |-
                            PrepareStep is a short program that runs where the agent will, with the
                            terminal's environment. If it fails, so does the launch.
                          properties:
                            command:
                              description: command is the program and its arguments,
                                as templates.
                              items:
                                maxLength: 8192
                                type: string
                              maxItems: 32
                              minItems: 1
                              type: array
                              x-kubernetes-list-type: atomic
                            name:
                              description: name is the key under which later templates
                                find its standard output, in .Prepared.
                              maxLength: 63
                              pattern: ^[a-z][A-Za-z0-9]*$
                              type: string
                          required:
                          - command
                          - name
                          type: object
                        maxItems: 4
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                    type: object
                  permissions:
                    description: permissions holds a part for each mode that the CLI
                      can honour.
                    minProperties: 1
                    properties:
                      acceptEdits:
                        description: acceptEdits lets it edit files without asking.
                        properties:
                          args:
                            description: args are added to the command line. One that
                              renders as nothing is left out.
                            items:
                              maxLength: 8192
                              type: string
                            maxItems: 64
                            type: array
                            x-kubernetes-list-type: atomic
                          env:
                            description: env sets variables, and wins over the terminal's
                              own.
                            items:
                              description: LaunchVariable is one environment variable.
                              properties:
                                name:
                                  description: name is the variable's name.
                                  maxLength: 128
                                  pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                                  type: string
                                value:
                                  description: value is a template. If it renders
                                    as nothing, the variable is removed.
                                  maxLength: 8192
                                  type: string
                              required:
                              - name
                              type: object
                            maxItems: 32
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          files:
                            description: files are written to a private folder beside
                              the agent.
                            items:
                              description: LaunchFile is one file that a launch needs.
                              properties:
                                content:
                                  description: content is a template.
                                  maxLength: 32768
                                  type: string
                                path:
                                  description: path is relative to the folder that
                                    templates know as .FilesDir.
                                  maxLength: 255
                                  minLength: 1
                                  type: string
                              required:
                              - path
                              type: object
                            maxItems: 16
                            type: array
                            x-kubernetes-list-map-keys:
                            - path
                            x-kubernetes-list-type: map
                          prepare:
                            description: prepare lists programs to run beside the
                              agent before it starts.
                            items:
                              description: |-
                                PrepareStep is a short program that runs where the agent will, with the
                                terminal's environment. If it fails, so does the launch.
                              properties:
                                command:
                                  description: command is the program and its arguments,
                                    as templates.
                                  items:
                                    maxLength: 8192
                                    type: string
                                  maxItems: 32
                                  minItems: 1
                                  type: array
                                  x-kubernetes-list-type: atomic
                                name:
                                  description: name is the key under which later templates
                                    find its standard output, in .Prepared.
                                  maxLength: 63
                                  pattern: ^[a-z][A-Za-z0-9]*$
                                  type: string
                              required:
                              - command
                              - name
                              type: object
                            maxItems: 4
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                        type: object
                      ask:
                        description: ask makes the CLI ask before it edits a file
                          or runs a command.
                        properties:
                          args:
                            description: args are added to the command line. One that
                              renders as nothing is left out.
                            items:
                              maxLength: 8192
                              type: string
                            maxItems: 64
                            type: array
                            x-kubernetes-list-type: atomic
                          env:
                            description: env sets variables, and wins over the terminal's
                              own.
                            items:
                              description: LaunchVariable is one environment variable.
                              properties:
                                name:
                                  description: name is the variable's name.
                                  maxLength: 128
                                  pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                                  type: string
                                value:
                                  description: value is a template. If it renders
                                    as nothing, the variable is removed.
                                  maxLength: 8192
                                  type: string
                              required:
                              - name
                              type: object
                            maxItems: 32
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          files:
                            description: files are written to a private folder beside
                              the agent.
                            items:
                              description: LaunchFile is one file that a launch needs.
                              properties:
                                content:
                                  description: content is a template.
                                  maxLength: 32768
                                  type: string
                                path:
                                  description: path is relative to the folder that
                                    templates know as .FilesDir.
                                  maxLength: 255
                                  minLength: 1
                                  type: string
                              required:
                              - path
                              type: object
                            maxItems: 16
                            type: array
                            x-kubernetes-list-map-keys:
                            - path
                            x-kubernetes-list-type: map
                          prepare:
                            description: prepare lists programs to run beside the
                              agent before it starts.
                            items:
                              description: |-
                                PrepareStep is a short program that runs where the agent will, with the
                                terminal's environment. If it fails, so does the launch.
                              properties:
                                command:
                                  description: command is the program and its arguments,
                                    as templates.
                                  items:
                                    maxLength: 8192
                                    type: string
                                  maxItems: 32
                                  minItems: 1
                                  type: array
                                  x-kubernetes-list-type: atomic
                                name:
                                  description: name is the key under which later templates
                                    find its standard output, in .Prepared.
                                  maxLength: 63
                                  pattern: ^[a-z][A-Za-z0-9]*$
                                  type: string
                              required:
                              - command
                              - name
                              type: object
                            maxItems: 4
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                        type: object
                      bypass:
                        description: bypass lets it do anything without asking.
                        properties:
                          args:
                            description: args are added to the command line. One that
                              renders as nothing is left out.
                            items:
                              maxLength: 8192
                              type: string
                            maxItems: 64
                            type: array
                            x-kubernetes-list-type: atomic
                          env:
                            description: env sets variables, and wins over the terminal's
                              own.
                            items:
                              description: LaunchVariable is one environment variable.
                              properties:
                                name:
                                  description: name is the variable's name.
                                  maxLength: 128
                                  pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                                  type: string
                                value:
                                  description: value is a template. If it renders
                                    as nothing, the variable is removed.
                                  maxLength: 8192
                                  type: string
                              required:
                              - name
                              type: object
                            maxItems: 32
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          files:
                            description: files are written to a private folder beside
                              the agent.
                            items:
                              description: LaunchFile is one file that a launch needs.
                              properties:
                                content:
                                  description: content is a template.
                                  maxLength: 32768
                                  type: string
                                path:
                                  description: path is relative to the folder that
                                    templates know as .FilesDir.
                                  maxLength: 255
                                  minLength: 1
                                  type: string
                              required:
                              - path
                              type: object
                            maxItems: 16
                            type: array
                            x-kubernetes-list-map-keys:
                            - path
                            x-kubernetes-list-type: map
                          prepare:
                            description: prepare lists programs to run beside the
                              agent before it starts.
                            items:
                              description: |-
                                PrepareStep is a short program that runs where the agent will, with the
                                terminal's environment. If it fails, so does the launch.
                              properties:
                                command:
                                  description: command is the program and its arguments,
                                    as templates.
                                  items:
                                    maxLength: 8192
                                    type: string
                                  maxItems: 32
                                  minItems: 1
                                  type: array
                                  x-kubernetes-list-type: atomic
                                name:
                                  description: name is the key under which later templates
                                    find its standard output, in .Prepared.
                                  maxLength: 63
                                  pattern: ^[a-z][A-Za-z0-9]*$
                                  type: string
                              required:
                              - command
                              - name
                              type: object
                            maxItems: 4
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                        type: object
                    type: object
                  resume:
                    description: resume applies when a launch continues a conversation.
                      Unset, every launch starts a new one.
                    properties:
                      args:
                        description: args are added to the command line. One that
                          renders as nothing is left out.
                        items:
                          maxLength: 8192
                          type: string
                        maxItems: 64
                        type: array
                        x-kubernetes-list-type: atomic
                      env:
                        description: env sets variables, and wins over the terminal's
                          own.
                        items:
                          description: LaunchVariable is one environment variable.
                          properties:
                            name:
                              description: name is the variable's name.
                              maxLength: 128
                              pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                              type: string
                            value:
                              description: value is a template. If it renders as nothing,
                                the variable is removed.
                              maxLength: 8192
                              type: string
                          required:
                          - name
                          type: object
                        maxItems: 32
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      files:
                        description: files are written to a private folder beside
                          the agent.
                        items:
                          description: LaunchFile is one file that a launch needs.
                          properties:
                            content:
                              description: content is a template.
                              maxLength: 32768
                              type: string
                            path:
                              description: path is relative to the folder that templates
                                know as .FilesDir.
                              maxLength: 255
                              minLength: 1
                              type: string
                          required:
                          - path
                          type: object
                        maxItems: 16
                        type: array
                        x-kubernetes-list-map-keys:
                        - path
                        x-kubernetes-list-type: map
                      prepare:
                        description: prepare lists programs to run beside the agent
                          before it starts.
                        items:
                          description: |-
                            PrepareStep is a short program that runs where the agent will, with the
                            terminal's environment. If it fails, so does the launch.
                          properties:
                            command:
                              description: command is the program and its arguments,
                                as templates.
                              items:
                                maxLength: 8192
                                type: string
                              maxItems: 32
                              minItems: 1
                              type: array
                              x-kubernetes-list-type: atomic
                            name:
                              description: name is the key under which later templates
                                find its standard output, in .Prepared.
                              maxLength: 63
                              pattern: ^[a-z][A-Za-z0-9]*$
                              type: string
                          required:
                          - command
                          - name
                          type: object
                        maxItems: 4
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                    type: object
                  trust:
                    description: trust applies when a terminal sets trustWorkspace.
                      Unset, the CLI's trust dialog is answered instead.
                    properties:
                      args:
                        description: args are added to the command line. One that
                          renders as nothing is left out.
                        items:
                          maxLength: 8192
                          type: string
                        maxItems: 64
                        type: array
                        x-kubernetes-list-type: atomic
                      env:
                        description: env sets variables, and wins over the terminal's
                          own.
                        items:
                          description: LaunchVariable is one environment variable.
                          properties:
                            name:
                              description: name is the variable's name.
                              maxLength: 128
                              pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                              type: string
                            value:
                              description: value is a template. If it renders as nothing,
                                the variable is removed.
                              maxLength: 8192
                              type: string
                          required:
                          - name
                          type: object
                        maxItems: 32
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      files:
                        description: files are written to a private folder beside
                          the agent.
                        items:
                          description: LaunchFile is one file that a launch needs.
                          properties:
                            content:
                              description: content is a template.
                              maxLength: 32768
                              type: string
                            path:
                              description: path is relative to the folder that templates
                                know as .FilesDir.
                              maxLength: 255
                              minLength: 1
                              type: string
                          required:
                          - path
                          type: object
                        maxItems: 16
                        type: array
                        x-kubernetes-list-map-keys:
                        - path
                        x-kubernetes-list-type: map
                      prepare:
                        description: prepare lists programs to run beside the agent
                          before it starts.
                        items:
                          description: |-
                            PrepareStep is a short program that runs where the agent will, with the
                            terminal's environment. If it fails, so does the launch.
                          properties:
                            command:
                              description: command is the program and its arguments,
                                as templates.
                              items:
                                maxLength: 8192
                                type: string
                              maxItems: 32
                              minItems: 1
                              type: array
                              x-kubernetes-list-type: atomic
                            name:
                              description: name is the key under which later templates
                                find its standard output, in .Prepared.
                              maxLength: 63
                              pattern: ^[a-z][A-Za-z0-9]*$
                              type: string
                          required:
                          - command
                          - name
                          type: object
                        maxItems: 4
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                    type: object
                required:
                - command
                - permissions
                type: object
              screen:
                description: screen reads the viewport and the title.
                type: object
              triedOn:
                description: |-
                  triedOn is the version of the CLI that these rules were run against. Unset,
                  the provider is untried: its screen never overrules a hook, and none of its
                  agents is stopped without a user's order.
                maxLength: 64
                type: string
            required:
            - input
            - launch
            - screen
            type: object
          status:
            default:
              observedGeneration: -1
            description: status says whether they are in use.
            properties:
              conditions:
                description: conditions are Ready and, while it is true, Stalled.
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
                maxItems: 8
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              observedGeneration:
                description: observedGeneration is the generation that this status
                  describes.
                format: int64
                type: integer
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
