# A lab's configuration, for `replayd serve --config`. docs/configuration.md has every key.
# Put no double quotes around a Windows path. Either slash will do.

vms:
  - id: 140
    ssh:
      host:                 # the guest: an address, or an alias of ~/.ssh/config. The lab's is 192.168.10.139
                            # For a guest behind its hypervisor, give that alias a ProxyJump
      user: re
      # identity-file: ~/.ssh/id_ed25519    # default: what ssh would use, and the agent

# Leave this out if the daemon runs as root on the Proxmox host.
# hypervisor:
#   ssh:
#     host:                 # the lab's is spicy
#     user: root

game:
  executable:               # the game's .exe; `replayd doctor` lists the candidates
  # folder: C:\SOTS
  # saves: C:\SOTS\SavedGames
  # task: SOTS

# helper:
#   kind: lab               # or bundled, which is faster: see docs/real-lab.md
#   task: SOTSUI
#   file: C:\SOTS\ui\cmd.txt

# recipe:
#   file: my-recipe.yml     # default: the built-in copy of recipes/end-turn.yml
#   points:
#     save-row: [X, Y]      # only for `calibrate --unattended`; in the browser you click on it

# deadlines:
#   launch: 5m
#   load: 3m
#   turn: 10m

# Asks the lab's board before each run. Exit 0 means free; otherwise the first line names the holder.
# lease:
#   command: [/usr/local/bin/vm-is-free, '{vm}']

# tracecmp:
#   script: /home/re/sots-re/verify/harness/compare/tracecmp.py
