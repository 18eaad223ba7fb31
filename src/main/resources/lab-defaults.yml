# The value of each key that a lab's configuration leaves out. docs/configuration.md explains them.
hypervisor:
  qm: qm
  dump-folder: /dev/shm
  keep-monitor-open: true
game:
  executable: ''
  folder: C:\SOTS
  saves: C:\SOTS\SavedGames
  task: SOTS
helper:
  kind: lab
  task: SOTSUI
  bundled-task: SOTSUI-replayd
  file: C:\SOTS\ui\cmd.txt
deadlines:
  launch: 5m
  load: 3m
  turn: 10m
  menu: 60s
  call: 30s
  outage: 3m
pace:
  look: 100ms
  settle: 300ms
  still: 3s
  after-click: 0s
lease:
  command: []
tracecmp:
  python: python3
