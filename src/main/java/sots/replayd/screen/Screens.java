package sots.replayd.screen;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** What a lab has learned, at one moment: how each screen looks, and where its operator has put clicks. */
public final class Screens {
    /** How far a dialog's button may be from where it was, as the dialog grows with its text. */
    private static final int BUTTON_REACH = 200;

    private final ScreenIndex index;
    private final ScreenStore store;
    private final Map<Answer, Optional<ScreenMatcher>> buttons = new ConcurrentHashMap<>();

    private record Answer(Reference dialog, Point click) {}

    /** A dialog that is showing, and where to click to answer it. */
    public record Dialog(String name, Point click, Match match) {}

    Screens(ScreenIndex index, ScreenStore store) {
        this.index = index;
        this.store = store;
    }

    ScreenIndex index() {
        return index;
    }

    public List<Reference> references() {
        return index.references();
    }

    public List<Reference> references(String screen) {
        return references().stream()
                .filter(reference -> reference.screen().equals(screen))
                .toList();
    }

    /** The best match among that screen's references. */
    public Match find(String screen, Picture picture, Viewpoint viewpoint) {
        return references(screen).stream()
                .map(reference -> find(reference, picture, viewpoint))
                .max(Match.BETTER_LAST)
                .orElse(Match.NOTHING);
    }

    public Match find(Reference reference, Picture picture, Viewpoint viewpoint) {
        Match match = store.matcher(reference).find(picture, viewpoint);
        if (match.found()) {
            store.lastMatches().note(reference, match);
        }
        return match;
    }

    /** @param listed the answers that the recipe gives, which come before the taught ones */
    public Optional<Dialog> dialogIn(Picture picture, Viewpoint viewpoint, Map<String, Point> listed) {
        for (int i = references().size() - 1; i >= 0; i--) {
            Reference reference = references().get(i);
            Point click = listed.getOrDefault(reference.screen(), reference.answer());
            Match heading = click == null ? Match.NOTHING : find(reference, picture, viewpoint);
            if (click != null && heading.found()) {
                Match button = button(new Answer(reference, click), picture, heading, viewpoint);
                // This dialog is the one on top, so none that it covers is answered while its button is not ready.
                return Optional.of(new Dialog(reference.screen(), click.plus(button.offset()), button))
                        .filter(dialog -> button.found());
            }
        }
        return Optional.empty();
    }

    private Match button(Answer answer, Picture picture, Match heading, Viewpoint viewpoint) {
        Match button = buttons.computeIfAbsent(answer, this::buttonMatcher)
                .map(matcher -> matcher.find(picture, new Viewpoint(heading.offset(), viewpoint.pointer())))
                .orElse(heading);
        // A pointer that was not parked may hide the button or light it up, in the reference or in this picture.
        Point pointer = viewpoint.pointer();
        boolean pointedAt = pointer != null && pointer.near(answer.click().plus(heading.offset()));
        return !button.found() && (pointedAt || answer.dialog().unparked()) ? heading : button;
    }

    private Optional<ScreenMatcher> buttonMatcher(Answer answer) {
        Picture picture = store.picture(answer.dialog().image());
        return Stream.of(0, -24, 24)
                .map(aside -> List.of(Region.around(answer.click().plus(new Offset(aside, 0)))))
                .filter(box -> ScreenLearner.hasLettering(picture, box))
                .findFirst()
                .map(box ->
                        LearnedScreen.from(picture, box).reaching(BUTTON_REACH).matcher());
    }

    /** Where the window is, going by whichever of those screens has its lettering in the picture. */
    public Offset windowIn(Picture picture, List<String> screens) {
        return screens.stream()
                .map(screen -> find(screen, picture, Viewpoint.NONE))
                .filter(Match::lettered)
                .max(Comparator.comparingDouble(Match::score))
                .map(Match::offset)
                .orElse(Offset.NONE);
    }

    /** Clicks that the operator placed while calibrating, by the screen that they are made on. */
    public Map<String, Point> clicks() {
        return index.clicks();
    }

    /** Dialogs that the operator has taught, each with the click that was taught last. */
    public Map<String, Point> answers() {
        Map<String, Point> answers = new TreeMap<>();
        for (Reference reference : references()) {
            if (reference.answer() != null) {
                answers.put(reference.screen(), reference.answer());
            }
        }
        return answers;
    }

    /** The pictures of that screen's references. Each call decodes them again. */
    public List<Picture> pictures(String screen) {
        return references(screen).stream()
                .map(reference -> store.picture(reference.image()))
                .toList();
    }

    /** Pictures from during an ordinary load or turn. Each call decodes them again. */
    public List<Picture> passing() {
        return index.passing().stream().map(store::picture).toList();
    }
}
