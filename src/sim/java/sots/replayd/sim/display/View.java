package sots.replayd.sim.display;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the game's window shows: moving waves of the colour {@code tint}, and widgets over them, the last on top. */
public record View(int tint, boolean video, List<Widget> widgets) {
    public static final View BLACK = of(0);

    public static View of(int tint, Widget... widgets) {
        return new View(tint, false, List.of(widgets));
    }

    /** It moves even in a game whose screens do not. */
    public static View video(int tint, Widget... widgets) {
        return new View(tint, true, List.of(widgets));
    }

    /** Whether that widget is there, however it looks. */
    public boolean has(Widget other) {
        return widgets.stream()
                .anyMatch(widget -> widget.x() == other.x()
                        && widget.y() == other.y()
                        && widget.text().equals(other.text()));
    }

    public View with(Widget... more) {
        var all = new ArrayList<>(widgets);
        all.addAll(List.of(more));
        return new View(tint, video, List.copyOf(all));
    }

    /** The same picture under a modal dialog: nothing of it can be clicked. */
    public View inert() {
        return new View(
                tint,
                video,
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
