package sots.replayd.sim;

import sots.replayd.sim.GuestContext.GuestAction;
import sots.replayd.sim.display.View;
import sots.replayd.sim.display.Widget;

/** What the game asks over the map, in a turn that has a popup. */
record Dialogs(SimSettings settings, SimGame game, Buttons buttons, View map) {
    private static final int LINE_HEIGHT = 20;

    interface Buttons {
        Widget of(String text, int x, int y, GuestAction next);
    }

    void raise(int turn, GuestAction answered) {
        if (settings.has(Trait.BATTLE)) {
            battle(answered);
        } else {
            int lines = settings.has(Trait.MOVING_OK) ? 3 * Math.floorMod(turn - settings.popupAtTurn(), 3) : 0;
            derelict(lines, settings.has(Trait.REPEATED_DIALOG) ? 3 : 1, answered);
        }
    }

    /** The dialog stays centred, so more lines move its heading up and its button down. */
    private void derelict(int lines, int times, GuestAction answered) {
        int grown = lines * LINE_HEIGHT / 2;
        View view = map.inert()
                .with(
                        Widget.panel(512, 390, 400, 140 + 2 * grown),
                        Widget.text("A DERELICT HAS BEEN FOUND", 512, 360 - grown));
        for (int line = 0; line < lines; line++) {
            view = view.with(Widget.text("IT HOLDS RELIC " + (line + 1), 512, 390 - grown + line * LINE_HEIGHT));
        }
        GuestAction next = times == 1 ? answered : () -> derelict(lines, times - 1, answered);
        game.show(view.with(buttons.of("OK", 512, 430 + grown, next)));
    }

    private void battle(GuestAction answered) {
        View choice =
                map.inert().with(Widget.panel(512, 340, 520, 220), Widget.text("AN ENEMY FLEET ATTACKS", 512, 260));
        View results = map.inert()
                .with(
                        Widget.panel(512, 400, 460, 380),
                        Widget.text("THE RESULTS OF THE BATTLE", 512, 240),
                        buttons.of("CLOSE", 640, 560, answered));
        Widget fight = buttons.of("FIGHT", 640, 320, () -> game.show(View.of(0xf03030)));
        // The choice stays in view behind its confirmation.
        GuestAction confirm = () -> game.show(game.view()
                .inert()
                .with(
                        Widget.panel(512, 450, 360, 120),
                        Widget.text("LEAVE IT TO THE ADMIRAL", 512, 420),
                        buttons.of("YES", 450, 470, () -> game.show(results)),
                        buttons.of("NO", 580, 470, () -> battle(answered))));
        game.show(choice.with(buttons.of("AUTO RESOLVE", 400, 320, confirm), fight));
    }
}
