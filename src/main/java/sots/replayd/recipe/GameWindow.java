package sots.replayd.recipe;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.click.ClickHelper;
import sots.replayd.lab.guest.ClickBatch;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.lease.Lease;
import sots.replayd.screen.Offset;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.screen.Viewpoint;
import sots.replayd.waiting.Stopwatch;

/** The window of one game process: where it is, what it showed last, and what was clicked in it. */
public final class GameWindow {
    private final Vm vm;
    private final Lease lease;
    private final ClickHelper helper;
    private final Point park;
    private final Stopwatch unchanged = new Stopwatch();
    private final Deque<Picture> latest = new ArrayDeque<>();
    private Set<Integer> earlierErrorReports = Set.of();
    private Offset offset = Offset.NONE;
    private @Nullable Point pointer;

    private @Nullable Picture lastFound;
    private @Nullable Picture momentBefore;
    private boolean screensMove;
    private @Nullable SentClick lastStep;
    private @Nullable SentClick lastAnswer;

    /**
     * A click that has been sent.
     *
     * @param picture the screen at the click, aligned to the window
     * @param momentBefore an earlier picture of the same screen, if there was one
     */
    record SentClick(
            Pacing.ScreenVisit visit,
            Picture picture,
            @Nullable Picture momentBefore,
            Stopwatch since) {
        String screen() {
            return visit.screen();
        }
    }

    public GameWindow(Vm vm, Lease lease, ClickHelper helper, Point park) {
        this.vm = vm;
        this.lease = lease;
        this.helper = helper;
        this.park = park;
    }

    /**
     * Wakes the display and parks the pointer. Call it before the launch: the helper's console would take the focus
     * from a starting game.
     */
    public void prepareDesktop() {
        vm.qm().wakeDisplay();
        earlierErrorReports = vm.tools().errorReports();
        park(ClickBatch::park);
    }

    Picture look() {
        Picture picture = vm.qm().screendump();
        if (latest.isEmpty() || !latest.getFirst().sameAs(picture)) {
            unchanged.restart();
        }
        latest.addFirst(picture);
        if (latest.size() > 2) {
            latest.removeLast();
        }
        return picture;
    }

    Picture latest() {
        return latest.getFirst();
    }

    /** The latest two pictures, the newer first, aligned to the window. */
    List<Picture> scene() {
        return latest.stream().map(picture -> picture.alignedTo(offset)).toList();
    }

    boolean moving() {
        return !latest.getFirst().sameAs(latest.getLast());
    }

    /** The share of the window that changed between the latest two pictures. */
    double shareChanged() {
        return latest.getFirst().shareChangedFrom(latest.getLast());
    }

    boolean frozenFor(Duration time) {
        return unchanged.past(time);
    }

    boolean hasErrorReport() {
        return !earlierErrorReports.containsAll(vm.tools().errorReports());
    }

    /** Assumes that the pointer is on the last click even if it was parked, as the lab's helper may ignore moves. */
    Viewpoint viewpoint() {
        return new Viewpoint(offset, pointer);
    }

    /** Notes that the latest picture shows the awaited screen, with the window at this offset. */
    void foundAt(Offset found) {
        offset = found;
        // Only two pictures of the same screen show whether it is animated.
        momentBefore = latest.getLast().equals(lastFound) ? scene().get(1) : null;
        screensMove = momentBefore == null ? screensMove : moving();
        lastFound = latest();
    }

    Pacing.ScreenVisit visitTo(String screen) {
        return new Pacing.ScreenVisit(screen, lastStep().map(SentClick::screen).orElse(""));
    }

    void clickStep(Pacing.ScreenVisit visit, Point point, boolean thenPark) {
        lastStep = click(visit, point, thenPark);
    }

    void clickAnswer(String dialog, Point point, boolean thenPark) {
        lastAnswer = click(visitTo(dialog), point, thenPark);
    }

    Optional<SentClick> lastStep() {
        return Optional.ofNullable(lastStep);
    }

    Optional<SentClick> lastAnswer() {
        return Optional.ofNullable(lastAnswer);
    }

    /** Whether a game whose screens are animated has gone still. It is then busy, and clicks queue up. */
    boolean stoppedDrawing() {
        return screensMove && !moving();
    }

    /** Brings a game forward that was minimised or covered, and takes the pointer off a button that it has lit. */
    void raise() {
        try {
            park(ClickBatch::focusAndPark);
        } catch (LabFault e) {
            // The game may have no window yet. The wait that is under way finds out what is wrong.
            if (e.severity() == LabFault.Severity.LASTING) {
                throw e;
            }
        }
    }

    private void park(Function<Point, ClickBatch> commands) {
        lease.confirm();
        helper.send(commands.apply(park));
    }

    private SentClick click(Pacing.ScreenVisit visit, Point point, boolean thenPark) {
        lease.confirm();
        helper.send(thenPark ? ClickBatch.clickAndPark(point, park) : ClickBatch.click(point));
        pointer = point;
        lastFound = null;
        vm.waiter().pause(vm.settings().pace().afterClick());
        return new SentClick(visit, scene().getFirst(), momentBefore, new Stopwatch());
    }
}
