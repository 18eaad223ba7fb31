package sots.replayd.sim;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import sots.replayd.save.SaveReader;
import sots.replayd.sim.GameActivity.Activity;
import sots.replayd.sim.GuestContext.GuestAction;
import sots.replayd.sim.SavedGames.ListedSave;
import sots.replayd.sim.display.Theme;
import sots.replayd.sim.display.View;
import sots.replayd.sim.display.Widget;
import sots.replayd.store.Refusal;

/** The game's screens and the ways between them, at the coordinates of the lab's click path. */
final class Menus {
    private static final int MENU_MILLIS = 300;
    private static final int[] INTROS = {0xf06020, 0x30e060, 0xd040e0};
    private static final int ROWS = 12;
    private static final View TITLE = View.of(0x4070f0, Widget.text("SWORD OF THE STARS - SIMULATED", 512, 90));

    private final GuestContext machine;
    private final SimSettings settings;
    private final SimGame game;
    private final Theme theme;
    private final SavedGames saves;
    private final Runnable endTurn = this::pressEndTurn;
    private GuestAction onEscape = () -> {};
    private int intro;
    private long launched;
    private boolean menuPending = true;
    private boolean clickedEarly;
    private @Nullable LoadedSave match;

    Menus(GuestContext machine, SimGame game) {
        this.machine = machine;
        this.settings = machine.settings();
        this.game = game;
        this.theme = new Theme(settings.theme());
        this.saves = new SavedGames(machine.disk());
    }

    void launch() {
        launched = System.nanoTime();
        game.after(settings.has(Trait.LATE_INTROS) ? settings.time(8000, 400) : Duration.ZERO, () -> {
            game.openWindow();
            game.after(settings.time(2000), () -> playIntro(1));
        });
    }

    void escape() throws IOException {
        onEscape.run();
    }

    /** A click before the main menu waits in the queue, and lands on Credits. */
    void clickOnNothing() {
        clickedEarly |= menuPending;
    }

    boolean isEndTurn(Runnable action) {
        return action.equals(endTurn);
    }

    /** The turn whose attempt a fault would spoil now. */
    int turnAtStake(boolean pressingEndTurn) throws IOException {
        if (match == null) {
            return saves.comingTurn();
        }
        return pressingEndTurn ? match.state().turn() + 1 : match.turnAtStake();
    }

    private void playIntro(int number) throws IOException {
        if (number != intro + 1) {
            return;
        }
        intro = number;
        if (number <= INTROS.length) {
            game.animate(View.video(INTROS[number - 1], Widget.text("INTRO " + number, 512, 384)));
            onEscape = () -> playIntro(number + 1);
            game.after(settings.time(30_000, settings.has(Trait.LATE_INTROS) ? 2500 : 0), onEscape);
        } else {
            game.animate(TITLE);
            Duration left = settings.time(60_000).minusNanos(System.nanoTime() - launched);
            game.after(left.compareTo(settings.time(3000)) > 0 ? left : settings.time(3000), this::reachMainMenu);
        }
    }

    private void reachMainMenu() throws IOException {
        boolean slow = machine.faults().strikes(Fault.SLOW_MENU, turnAtStake(false));
        match = null;
        menuPending = true;
        game.animate(TITLE);
        game.after(slow ? settings.time(30_000, 1000) : Duration.ZERO, this::arrive);
    }

    private void arrive() {
        if (clickedEarly) {
            credits();
        } else {
            mainMenu();
        }
    }

    private void mainMenu() {
        menuPending = false;
        clickedEarly = false;
        onEscape = () -> {};
        game.show(TITLE.with(
                button("LOAD GAME", 512, 536, () -> loadKind(false)), button("CREDITS", 512, 590, this::credits)));
    }

    private void credits() {
        onEscape = this::mainMenu;
        game.show(View.of(0xe0c040, Widget.text("CREDITS", 512, 200), button("BACK", 900, 600, this::mainMenu)));
    }

    private void loadKind(boolean chosen) {
        Widget ok = button("OK", 551, 523, () -> saveList(saves.list(), -1));
        game.show(TITLE.with(
                Widget.panel(512, 400, 320, 340),
                button("SINGLE PLAYER", 512, 290, () -> loadKind(true)).selectedIf(chosen),
                button("MULTIPLAYER", 512, 330, () -> {}).greyed(),
                button("CANCEL", 420, 523, this::mainMenu),
                chosen ? ok : ok.greyed()));
    }

    private void saveList(List<ListedSave> entries, int chosen) {
        Widget ok = button("OK", 682, 624, () -> lobby(entries.get(chosen)));
        View view = TITLE.with(
                Widget.panel(512, 430, 520, 440),
                button("CANCEL", 340, 624, this::mainMenu),
                chosen >= 0 ? ok : settings.has(Trait.LIVE_OK) ? theme.button("OK", 682, 624, () -> {}) : ok.greyed());
        for (int i = 0; i < Math.min(entries.size(), ROWS); i++) {
            int row = i;
            boolean marked = row == chosen && !settings.has(Trait.LIVE_OK);
            int y = 260 + 28 * row;
            Runnable choose = slowly(() -> saveList(entries, row));
            String name = entries.get(row).name().replaceFirst("^(.{22}).*", "$1");
            String turn = "TURN " + entries.get(row).turn();
            view = view.with(
                    new Widget(Widget.Appearance.LIVE, name, 400, y, 276, 26, choose).selectedIf(marked),
                    new Widget(Widget.Appearance.LIVE, turn, 648, y, 220, 26, choose).selectedIf(marked));
        }
        game.show(view);
    }

    private void lobby(ListedSave entry) {
        game.show(View.of(
                0x30c0b0,
                Widget.panel(512, 300, 600, 260),
                Widget.text(entry.name(), 512, 240),
                Widget.text("TURN " + entry.turn(), 512, 280),
                theme.button("LAUNCH", 511, 663, () -> load(entry))));
    }

    private void load(ListedSave entry) {
        boolean labelled = settings.has(Trait.LOADING_LABEL);
        game.busy(
                Activity.LOAD,
                View.of(
                        0xc0c0c0,
                        labelled ? theme.button("LOADING", 100, 714, () -> {}) : Widget.text("LOADING", 512, 384)));
        long started = System.nanoTime();
        try {
            byte[] file = machine.disk().read(SavedGames.FOLDER + entry.name());
            var loaded = new LoadedSave(machine, game, SaveReader.standard().readWithoutAudit(entry.name(), file));
            match = loaded;
            game.after(
                    settings.time(30_000, labelled ? 900 : 0).minusNanos(System.nanoTime() - started),
                    () -> loaded.loaded(() -> showMap(Activity.LOAD, settings.has(Trait.DEAF_AFTER_LOAD))));
        } catch (IOException | Refusal unreadable) {
            game.show(dialog(TITLE, "THE SAVE CANNOT BE LOADED", button("OK", 512, 430, this::mainMenu)));
        }
    }

    private View map(boolean live) {
        int turn = match == null ? 0 : match.state().turn();
        var random =
                new Random(match == null ? 0 : match.state().items().getFirst().hashCode());
        View view = View.of(0x9060f0, Widget.text("TURN " + turn, 512, 20));
        for (int star = 0; star < 28; star++) {
            int x = 40 + random.nextInt(940);
            view = view.with(new Widget(Widget.Appearance.SELECTED, "", x, 50 + random.nextInt(600), 8, 8, null));
        }
        Widget end = theme.button("END TURN", 100, 714, endTurn);
        Widget menu = button("MENU", 1000, 714, this::gameMenu);
        return live ? view.with(end, menu) : view.with(end.greyed(), menu.greyed());
    }

    private void pressEndTurn() {
        LoadedSave playing = match;
        if (playing == null) {
            return;
        }
        int turn = playing.state().turn() + 1;
        boolean popup = settings.popupAt(turn) || machine.faults().strikes(Fault.POPUP, turn);
        GuestAction done = () -> showMap(Activity.TURN, settings.has(Trait.DEAF_AFTER_TURN));
        if (!popup) {
            play(playing, done);
        } else if (settings.has(Trait.LATE_DIALOG)) {
            play(playing, () -> dialogs().raise(turn, done));
        } else {
            playing.stake(turn);
            dialogs().raise(turn, () -> play(playing, done));
        }
    }

    private void play(LoadedSave playing, GuestAction done) {
        game.busy(Activity.TURN, map(false));
        GuestAction turn = () -> playing.endTurn(done);
        turn.runUnchecked();
    }

    private Dialogs dialogs() {
        return new Dialogs(settings, game, this::button, map(false));
    }

    /** A deaf map looks ready, or all but ready, some time before it takes a click. */
    private void showMap(Activity work, boolean deaf) {
        if (deaf) {
            game.busy(work, map(!settings.has(Trait.BARELY_GREYED)));
            game.after(settings.time(1500, 300), () -> game.show(map(true)));
        } else {
            game.show(map(true));
        }
    }

    private void gameMenu() {
        game.show(map(true)
                .inert()
                .with(
                        Widget.panel(934, 690, 180, 110),
                        button("RESUME", 938, 660, () -> game.show(map(true))),
                        button("QUIT TO MENU", 938, 699, this::confirmQuit)));
    }

    private void confirmQuit() {
        game.show(map(true)
                .inert()
                .with(
                        Widget.panel(480, 350, 340, 120),
                        Widget.text("QUIT TO THE MAIN MENU", 480, 320),
                        button("CANCEL", 420, 377, () -> game.show(map(true))),
                        button("OK", 537, 377, this::reachMainMenu)));
    }

    private static View dialog(View behind, String text, Widget ok) {
        return behind.inert().with(Widget.panel(512, 390, 400, 140), Widget.text(text, 512, 360), ok);
    }

    private Widget button(String text, int x, int y, GuestAction next) {
        return theme.button(text, x, y, slowly(next));
    }

    /** The old screen stays, taking no clicks, until the next one is ready. */
    private Runnable slowly(GuestAction next) {
        return () -> {
            game.busy(Activity.MENUS, game.view());
            game.after(settings.time(MENU_MILLIS), next);
        };
    }
}
