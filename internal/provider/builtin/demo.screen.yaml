  screen:
    composers:
      - name: composer
        top: ['^╭─+╮$']
        first: '^│ ❯ '
        rest: '^│   '
        suffix: '│$'
        bottom: ['^╰─+╯$']
        footerRows: 2
        footer: '\A  demo'
        placeholderStyle: dim
        placeholder: '^Type a task$'
    folded: '\[Pasted\s+text\s+#\d+\s+·\s+\d+\s+chars\]'
    replyIndent: 2
    entries:
      - {name: banner, role: Banner, start: '^◆ '}
      - {name: prompt, role: Prompt, start: '^>(?: |$)'}
      - {name: reply, role: Reply, start: '^● '}
      - {name: tool, role: Tool, start: '^▸ '}
      - {name: notice, role: Note, start: '^◇ '}
      - {name: done, role: End, ending: Clean, start: '^✓ Done'}
      - {name: interrupted, role: End, ending: Interrupted, start: '^■ '}
      - {name: error, role: End, ending: Failed, start: '^(?:✗ Error:|[◷⊘]) '}
      - {name: working, role: Note, start: '^[⠁-⣿] '}
    usageLimit: '^Usage limit reached'
    resetsAt: 'resets at (?P<text>.*)'
    loginRequired: '^(?:Not logged in|API Error 401)'
    signs:
      - {name: title-dialog, region: Title, pattern: '^\? demo$', state: Waiting}
      - {name: title-spinner, region: Title, pattern: '^[◐◑] demo$', state: Busy}
      - {name: title-ready, region: Title, pattern: '^✳ demo$', state: Ready}
      - {name: compacting, region: Status, pattern: '^[⠁-⣿] Compacting', state: Busy, reason: Compacting}
      - {name: working, region: Status, pattern: '^[⠁-⣿] ', state: Busy}
    holds:
      - {kind: Subagent, region: Footer, pattern: '(?P<text>\d+) subagent', complete: &whole-footer '\A  demo(?: · \d+ (?:subagents?|background tasks?|crons?|queued))*\z'}
      - {kind: BackgroundTask, region: Footer, pattern: '(?P<text>\d+) background', complete: *whole-footer}
      - {kind: Cron, region: Footer, pattern: '(?P<text>\d+) cron', complete: *whole-footer}
    dialogs:
      - name: dialog
        bottom: '^╚═+╝\n  ↑/↓.*\z'
        top: '^╔'
        border: '^(?:║|╔═)|║$|═*╗$'
        marker: '^ *❯ '
    questions:
      - {kind: Permission, pattern: '\APermission'}
      - {kind: Question, pattern: '\AQuestion', takesText: '^Type something'}
      - {kind: Trust, pattern: '\ATrust', trusts: '^Yes'}
      - {kind: Login, pattern: '\ALogin'}
      - {kind: Update, pattern: '\AUpdate'}
