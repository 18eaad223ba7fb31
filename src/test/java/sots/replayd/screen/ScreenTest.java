package sots.replayd.screen;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.Pictures;

class ScreenTest {
    private static final Point CLICK = new Point(100, 50);
    private static final List<Region> BOX = List.of(Region.around(CLICK));
    private static final int INK = 0xf0f0f0;
    private static final int FACE = 0x203060;

    /** Letters of random dots, 8 pixels apart. Equal characters give equal letters. */
    private static boolean inked(String word, int x, int y) {
        int across = x - CLICK.x() + 4 * word.length();
        int down = y - CLICK.y() + 5;
        return across >= 0
                && across < 8 * word.length()
                && across % 8 < 6
                && down >= 0
                && down < 10
                && new SplittableRandom(word.charAt(across / 8) * 100L + across % 8 / 2 * 10L + down / 2).nextBoolean();
    }

    private static Picture button(String word, int ink, int face) {
        return button(word, ink, face, Offset.NONE);
    }

    private static Picture button(String word, int ink, int face, Offset at) {
        return Pictures.of(200, 100, (x, y) -> inked(word, x - at.x(), y - at.y()) ? ink : face);
    }

    /** A quarter of a chequered, drifting background shows through the face. */
    private static Picture translucent(int phase) {
        return Pictures.of(
                200,
                100,
                (x, y) -> inked("ENDTURN", x, y)
                        ? INK
                        : FACE + ((x + 7 * phase) / 40 + (y + 3 * phase) / 30) % 2 * 0x3f3f3f);
    }

    private static LearnedScreen learn(Picture... frames) {
        return ScreenLearner.learn(frames[0], List.of(frames), BOX).orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aDumpIsDecodedWithOrWithoutPaddedRowsAndSurvivesPng(int padding) {
        Picture picture = Ppm.decode(Pictures.ppm(202, 100, padding, (x, y) -> x << 16 | y << 8 | 7))
                .orElseThrow();
        assertThat(picture.pixel(201, 99)).isEqualTo(0xc96307);
        assertThat(Picture.fromPng("x", picture.png()).pixel(201, 99)).isEqualTo(0xc96307);
    }

    @Test
    void aDumpThatIsStillBeingWrittenIsNoPicture() {
        byte[] whole = Pictures.ppm(200, 100, 0, (x, y) -> 0);
        for (int length : new int[] {0, 5, 15, whole.length - 1}) {
            assertThat(Ppm.decode(Arrays.copyOf(whole, length))).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "3, 20", "-24, 24", "24, -24"})
    void aButtonIsFoundWhereItHasMovedTo(int x, int y) {
        Match match = learn(button("ENDTURN", INK, FACE)).find(button("ENDTURN", INK, FACE, new Offset(x, y)));
        assertThat(match.found()).isTrue();
        assertThat(match.offset()).isEqualTo(new Offset(x, y));
    }

    @ParameterizedTest
    @ValueSource(strings = {"SAVEGAME", "LOADGAXY", "", "LOAD"})
    void aLabelThatSharesOnlyAPartIsAnother(String word) {
        assertThat(learn(button("LOADGAME", INK, FACE))
                        .find(button(word, INK, FACE))
                        .lettered())
                .isFalse();
    }

    @Test
    void aGreyedOrDimmedButtonIsLetteredButNotFound() {
        LearnedScreen live = learn(button("ENDTURN", INK, FACE));
        assertThat(live.find(button("ENDTURN", 0x909090, FACE)).quality()).isEqualTo(Match.Quality.DIMMED);
        assertThat(live.find(button("ENDTURN", 0x787878, 0x101830)).quality()).isEqualTo(Match.Quality.DIMMED);
        assertThat(live.find(button("ENDTURN", 0xd0d0d0, 0x1c2a54)).quality())
                .as("fading in")
                .isEqualTo(Match.Quality.LIKELY);
    }

    @Test
    void aBarelyGreyedButtonIsToldApartOnceItHasBeenSeen() {
        Picture greyed = button("ENDTURN", 0xe2e2e2, 0x283660);
        LearnedScreen live = learn(button("ENDTURN", INK, FACE));
        assertThat(live.find(greyed).found()).isTrue();
        LearnedScreen strict = live.unlitIn(List.of(greyed));
        assertThat(strict.find(greyed).found()).isFalse();
        assertThat(strict.find(button("ENDTURN", INK, 0x485888)).found())
                .as("over another background")
                .isTrue();
    }

    @Test
    void aBarelyGreyedInkIsToldApartOnAFaceThatGlows() {
        Picture greyed = button("ENDTURN", 0xe0e0e0, FACE);
        LearnedScreen strict = learn(
                        button("ENDTURN", INK, FACE),
                        button("ENDTURN", INK, 0x405080),
                        button("ENDTURN", INK, 0x6070a0))
                .unlitIn(List.of(greyed));
        assertThat(strict.find(greyed).found()).isFalse();
        assertThat(strict.find(button("ENDTURN", INK, 0x304070)).found()).isTrue();
    }

    @Test
    void aFaceThatVariesFurtherThanItWasSeenToIsNotTakenForGreyed() {
        Picture darker = button("ENDTURN", 0xececec, 0x102040);
        LearnedScreen strict = learn(button("ENDTURN", INK, 0x304070), button("ENDTURN", 0xf2f2f2, 0x3a4a7a))
                .unlitIn(List.of(darker));
        assertThat(strict.find(darker).found()).isTrue();
    }

    @Test
    void aTranslucentButtonIsFoundOverBackgroundsThatItWasNotLearnedOn() {
        LearnedScreen learned = learn(translucent(0), translucent(1), translucent(2));
        assertThat(IntStream.range(3, 40))
                .allMatch(phase -> learned.find(translucent(phase)).found());
    }

    @Test
    void aButtonIsFoundUnderThePointer() {
        Point pointer = new Point(104, 44);
        Picture covered = Pictures.of(
                200,
                100,
                (x, y) -> x >= 104 && x < 122 && y >= 44 && y < 66
                        ? (x + y) % 3 * 0x7f7f00
                        : inked("ENDTURN", x, y) ? INK : FACE);
        ScreenMatcher matcher = learn(button("ENDTURN", INK, FACE)).matcher();
        assertThat(matcher.find(covered, Viewpoint.NONE).found()).isFalse();
        assertThat(matcher.find(covered, new Viewpoint(Offset.NONE, pointer)).found())
                .isTrue();
    }

    @Test
    void theSameLetteringNearbyOnAnotherScreenShortensTheReach() {
        Picture other = button("OKAY", INK, FACE, new Offset(0, 20));
        LearnedScreen strict = learn(button("OKAY", INK, FACE)).apartFrom(List.of(other));
        assertThat(strict.find(other).found()).isFalse();
        assertThat(strict.matcher()
                        .find(other, new Viewpoint(new Offset(0, 20), null))
                        .found())
                .as("with the window known to be there")
                .isTrue();
    }

    @Test
    void similarLetteringOnAnotherScreenRaisesTheThreshold() {
        Picture other =
                Pictures.of(200, 100, (x, y) -> inked("ENDTURN", x, y) && (x / 2 + y / 2 * 3) % 7 != 0 ? INK : FACE);
        LearnedScreen learned = learn(button("ENDTURN", INK, FACE));
        assertThat(learned.find(other).lettered()).isTrue();
        assertThat(learned.apartFrom(List.of(other)).find(other).lettered()).isFalse();
    }

    @Test
    void nothingIsLearnedOfWavesOfLinesOrOfLetteringThatChanges() {
        Picture waves = Pictures.of(200, 100, (x, y) -> Math.abs((x + y / 2) % 200 - 100) * 0x020202);
        Picture lines = Pictures.of(200, 100, (x, y) -> y % 8 == 0 ? INK : FACE);
        Picture word = button("TURN1", INK, FACE);
        assertThat(ScreenLearner.learn(waves, List.of(waves), BOX)).isEmpty();
        assertThat(ScreenLearner.learn(lines, List.of(lines), BOX)).isEmpty();
        assertThat(ScreenLearner.learn(word, List.of(word, button("TURN888", INK, FACE)), BOX))
                .isEmpty();
    }

    @Test
    void onlyNewLetteringIsNovel() {
        Picture before = button("LOADGAMEAGAIN", INK, FACE);
        assertThat(NewLettering.of(List.of(button("LOADGAMEAGAIN", 0x808080, 0x404040)), List.of(before)))
                .isEmpty();
        assertThat(NewLettering.of(List.of(button("ABATTLEBEGINS", INK, FACE)), List.of(before)))
                .isNotEmpty();
    }
}
