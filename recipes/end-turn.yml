# The lab's click path through Sword of the Stars, in a 1024x768 window at 0,0. See docs/recipes.md.
# Each step waits for a screen, a file or the process, and then clicks if it has a click.
# replayd has this file built in. To change it, name your copy as recipe.file in the lab's configuration.
version: 1

launch:
  - { process: running, within: launch, name: Start the game }
  - { screen: main-menu, within: launch, escapes: 3, name: Skip the intros }

load:
  - { screen: main-menu, click: [512, 536], name: Load Game, harmless: true }
  - { screen: load-kind, click: [512, 290], name: Single Player, harmless: true }
  - { screen: load-kind-chosen, click: [551, 523], name: OK, watch-last-click: true, harmless: true }
  - { screen: save-list, click: save-row, name: The row of replayd.sav, harmless: true }
  - { screen: save-chosen, click: [682, 624], name: OK, watch-last-click: true }
  - { screen: lobby, click: [511, 663], name: Launch }
  - { screen: map, within: load, name: Load the map }

end-turn:
  - { screen: map, click: [100, 714], name: End Turn }
  - { file: (Autosave).sav, within: turn, name: Play the turn }

quit:
  - { screen: new-turn, click: [1000, 714], name: Menu, within: turn, watch-last-click: true, harmless: true }
  - { screen: game-menu, click: [938, 699], name: Quit to Main Menu, harmless: true }
  - { screen: confirm-quit, click: [537, 377], name: OK }
  - { screen: main-menu, name: Back to the main menu }

# A harmless click is repeated while its screen stays. One that starts long work is not: a second would land after it.

# Dialogs that may come at any step, each with the click that answers it:
#   - { screen: battle, click: [512, 430] }
interruptions: []
