  screen:
    composers:
      - name: composer
        top: ['^ ?▄*$']
        first: '^ {2,3}→ '
        rest: '^(?:    |$)'
        suffix: ' +ctrl\+c to stop$'
        bottom: ['^ ?▀*$']
        footerRows: 4
        footer: '^  [~/]'
        placeholderStyle: dim
        placeholder: '^(?:Add a follow-up|Plan, search, build anything)$'
    entries:
      - {name: spinner, role: Note, start: '^ +[⠀-⣿]+ ', traits: [Closing]}
    signs:
      - {name: stop-hint, region: Composer, pattern: 'ctrl\+c to stop$', state: Busy}
      - {name: spinner, region: Status, pattern: '^ +[⠀-⣿]', state: Busy}
    dialogs:
      - {name: trust, bottom: '^Do you trust the files', top: '^Do you trust the files', marker: '^ +[❯▶→] '}
      - {name: choice, bottom: '(?i)\(y\)|\[y/n\]|\(esc or n\)|enter to select', top: '^ ?[─┌╭]', border: '^ *│|│$', marker: '^ +[❯▶→] '}
    questions:
      - {kind: Permission, pattern: 'Run this command\?|Not in allowlist'}
      - {kind: Trust, pattern: '\ADo you trust the files in this folder', trusts: '^Yes$'}
