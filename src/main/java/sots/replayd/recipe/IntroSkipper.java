package sots.replayd.recipe;

import sots.replayd.lab.guest.Vm;

/** Sends Esc while a video plays, which is when much of the picture changes in several looks in a row. */
final class IntroSkipper {
    private static final double VIDEO_SHARE = 0.02;
    private static final int LOOKS = 3;

    private final Vm vm;
    private final GameWindow window;
    private int escapes;
    private int movingLooks;

    IntroSkipper(Vm vm, GameWindow window, int escapes) {
        this.vm = vm;
        this.window = window;
        this.escapes = escapes;
    }

    /** Call it after each look. True if a video may be playing, so that the next look should come soon. */
    boolean skip(boolean screenMayBeThere) {
        movingLooks = escapes > 0 && !screenMayBeThere && window.shareChanged() >= VIDEO_SHARE ? movingLooks + 1 : 0;
        if (movingLooks == LOOKS) {
            movingLooks = 0;
            escapes--;
            vm.qm().sendKey("esc");
        }
        return movingLooks > 0;
    }
}
