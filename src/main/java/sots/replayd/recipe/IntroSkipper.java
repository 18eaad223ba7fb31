package sots.replayd.recipe;

import sots.replayd.lab.guest.Vm;

/** Sends Esc while a video plays: much of the picture changes, look after look. A caret or an opening window does not. */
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

    /** True while it has to be asked again soon. */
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
