package sots.replayd.sim.display;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the game's window shows: moving waves of the colour {@code tint}, and widgets over them, the last on top. */
public record View(int tint, List<Widget> widgets) {
    public static final View BLACK = new View(0, List.of());

    public static View of(int tint, Widget... widgets) {
        return new View(tint, List.of(widgets));
    }

    public View with(Widget... more) {
        var all = new ArrayList<>(widgets);
        all.addAll(List.of(more));
        return new View(tint, List.copyOf(all));
    }

    /** The same picture under a modal dialog: nothing of it can be clicked. */
    public View inert() {
        return new View(
                tint,
                widgets.stream()
                        .map(w -> new Widget(w.look(), w.text(), w.x(), w.y(), w.width(), w.height(), null))
                        .toList());
    }

    public Optional<Runnable> actionAt(int x, int y) {
        return widgets.stream()
                .filter(widget -> widget.contains(x, y))
                .reduce((below, above) -> above)
                .map(Widget::action);
    }
}
