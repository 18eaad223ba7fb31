package sots.replayd.sim.display;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** A guest's screen: the wallpaper, the game's window, a console over them, and the pointer. */
public final class Display {
    private static final int WALLPAPER = 0x005870;
    private static final long BLINK_NANOS = 40_000_000;

    private final Canvas screen;
    private final Painter painter;
    private final boolean drawsPointer;
    private int pointerX = 700;
    private int pointerY = 120;

    public Display(boolean big, Style style, boolean drawsPointer) {
        this.screen = big ? Canvas.of(1366, 900) : Canvas.of(Window.WIDTH, Window.HEIGHT);
        this.painter = new Painter(style);
        this.drawsPointer = drawsPointer;
    }

    public synchronized void movePointer(int x, int y) {
        pointerX = Math.min(x, screen.width() - 1);
        pointerY = Math.min(y, screen.height() - 1);
    }

    public synchronized void dump(Optional<Window> window, boolean console, Path file) throws IOException {
        screen.fill(0, 0, screen.width(), screen.height(), WALLPAPER, Canvas.OPAQUE);
        window.ifPresent(game -> painter.paint(
                screen.part(game.left(), game.top(), Window.WIDTH, Window.HEIGHT),
                game,
                pointerX - game.left(),
                pointerY - game.top()));
        if (console) {
            screen.fill(180, 230, 680, 370, 0x0c0c0c, Canvas.OPAQUE);
            painter.text(screen, "C.SOTS", 190, 240, 0xcccccc, Canvas.OPAQUE);
            screen.fill(270, 252, 9, 3, System.nanoTime() / BLINK_NANOS % 2 == 0 ? 0xcccccc : 0x0c0c0c, Canvas.OPAQUE);
        }
        for (int row = 0; drawsPointer && row < 16; row++) {
            screen.fill(pointerX, pointerY + row, row * 2 / 3 + 1, 1, 0x000000, Canvas.OPAQUE);
            screen.fill(pointerX + 1, pointerY + row, row < 15 ? row * 2 / 3 - 1 : 0, 1, 0xffffff, Canvas.OPAQUE);
        }
        write(file);
    }

    public synchronized void dumpAsleep(Path file) throws IOException {
        screen.fill(0, 0, screen.width(), screen.height(), 0, Canvas.OPAQUE);
        write(file);
    }

    /** In place, as QEMU does. */
    private void write(Path file) throws IOException {
        try (var out = new FileOutputStream(file.toFile())) {
            out.write(screen.ppm());
        }
    }
}
